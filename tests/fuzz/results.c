// Any results file is refused in one line, or gives outputs that are all valid UTF-8.
#include "reports/formats/formats.h"
#include "reports/formats/html/page.h"
#include "reports/load/results_reader.h"
#include "reports/report.h"
#include "tests/fuzz/fuzz.h"

static void assert_is_text(GString *output)
{
    if (!output)
        return;
    gboolean valid = g_utf8_validate_len(output->str, output->len, NULL);
    g_assert(valid);
    g_string_free(output, true);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autofree char *path = fuzz_file("results.json", bytes, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Results) results = results_load((const char *[]){path, NULL}, &error);
    assert_refusal_is_clear(!results, error);
    if (!results)
        return 0;
    g_autofree char *summary = report_terminal(results);
    assert_is_text(g_string_new(summary));
    assert_is_text(csv_render(results));
    assert_is_text(page_render(results));
    assert_is_text(junit_render(results));
    return 0;
}
