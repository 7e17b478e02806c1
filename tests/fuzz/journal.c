// Any journal is refused in one line, or resumes into a record that can be read.
#include "bench/record/results_writer.h"
#include "tests/fuzz/fuzz.h"

static bool is_a_pass(const json_t *entry, G_GNUC_UNUSED const void *data)
{
    return g_str_equal(json_text_at(entry, "status"), "pass");
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_free(fuzz_file("results.journal", bytes, size));
    g_autoptr(ResultsWriter) record = record_new("run", (char *[]){NULL}, fuzz_folder(), NULL);
    // A journal resumes only with the same build and devices, so these are the corpus's.
    json_object_update_new(record_json(record),
                           json_pack("{s{} s[{ss}]}", "tool", "devices", "api", "cpu"));
    g_autoptr(GError) error = NULL;
    bool resumed = record_begin(record, &(Resumption){.still_holds = is_a_pass}, &error);
    assert_refusal_is_clear(!resumed, error);
    if (!resumed)
        return 0;
    g_autoptr(Results) results = record_finish(record, true, &error);
    g_assert_no_error(error);
    g_assert(results);
    return 0;
}
