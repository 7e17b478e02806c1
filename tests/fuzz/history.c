// Any file in a history is refused in one line, or gives a summary that is valid UTF-8.
#include "reports/regression/history/history.h"
#include "tests/fuzz/fuzz.h"

#include <errno.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_free(fuzz_file("run.tsv", bytes, size));
    g_autofree char *runs = g_build_filename(fuzz_folder(), "runs", NULL);
    if (symlink(".", runs) != 0 && errno != EEXIST)
        g_error("cannot make %s", runs);
    g_autoptr(GError) error = NULL;
    g_autoptr(History) history = history_load(fuzz_folder(), (GateRules){0.1, UINT_MAX}, &error);
    assert_refusal_is_clear(!history, error);
    g_autofree char *summary = history ? history_terminal(history) : g_strdup("");
    gboolean valid = g_utf8_validate(summary, -1, NULL);
    g_assert(valid);
    return 0;
}
