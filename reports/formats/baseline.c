#include "reports/formats/formats.h"

#include "reports/model/text.h"

GString *baseline_render(const Results *results)
{
    static const char *const words[STATUS_COUNT] = {
        [STATUS_FAIL] = "Fail",        [STATUS_ERROR] = "Fail",     [STATUS_CRASH] = "Crash",
        [STATUS_TIMEOUT] = "Timeout",  [STATUS_FLAKE] = "Flake",    [STATUS_SKIPPED] = "Skip",
        [STATUS_UNSUPPORTED] = "Skip", [STATUS_UNCHECKED] = "Skip", [STATUS_PASS] = "Pass",
    };
    if (results->testbeds->len != 1)
        return NULL;
    const Testbed *testbed = results->testbeds->pdata[0];
    if (!testbed->is_check)
        return NULL;
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (EACH(const Result, result, testbed->cases)) {
        g_autoptr(GString) id = g_string_new(NULL);
        csv_append_field(id, result->key.id);
        if (result->gate == GATE_UNEXPECTED_PASS)
            g_ptr_array_add(lines, g_strdup_printf("# %s,UnexpectedPass\n", id->str));
        else if (result->gate != GATE_BY_STATUS || status_is_failure(result->outcome.status))
            g_ptr_array_add(lines,
                            g_strdup_printf("%s,%s\n", id->str, words[result->outcome.status]));
    }
    g_ptr_array_sort(lines, text_order);
    g_autofree char *text = texts_join(lines, "");
    return g_string_new(text);
}
