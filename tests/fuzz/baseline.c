// Any content, as each of the files that `check` is given, is refused in one line or can judge.
#include "bench/check/expectations.h"
#include "tests/fuzz/fuzz.h"

#define SOME_ID "scan/inclusive/vulkan/tuned/u32/1024"

static void try_files(ExpectationFiles files)
{
    g_autoptr(GError) error = NULL;
    g_auto(Expectations) gate = {0};
    bool loaded = expectations_load(&gate, &files, &error);
    assert_refusal_is_clear(!loaded, error);
    if (!loaded)
        return;
    bool skipped = expectations_skips(&gate, SOME_ID);
    bool surprised = expectations_are_surprised(&gate, SOME_ID, STATUS_FAIL);
    g_assert(files.skips || !skipped);
    g_assert(files.expectations || surprised);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autofree char *path = fuzz_file("baseline", bytes, size);
    try_files((ExpectationFiles){.expectations = (char *[]){path, NULL}});
    try_files((ExpectationFiles){.skips = (char *[]){path, NULL}});
    try_files((ExpectationFiles){.caselist = (char *[]){path, NULL}});
    return 0;
}
