// Any journal is refused in one line, or resumes into a record that can be read.
#include "bench/record/resume.h"
#include "tests/fuzz/fuzz.h"

static bool is_a_pass(const CaseRecord *entry, G_GNUC_UNUSED const void *data)
{
    return entry->outcome.status == STATUS_PASS;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_free(fuzz_file("results.journal", bytes, size));
    g_autoptr(ResultsWriter) writer =
        writer_new(COMMAND_RUN, (char *[]){NULL}, fuzz_folder(), NULL);
    // A journal resumes only with the same build and devices, so these are the corpus's.
    writer->record.origin.tool = (Tool){0};
    DeviceRecord cpu = {.api = API_CPU};
    g_ptr_array_add(writer->record.devices, &cpu);
    g_autoptr(GError) error = NULL;
    bool resumed = resume_record(writer, is_a_pass, NULL, &error);
    assert_refusal_is_clear(!resumed, error);
    if (!resumed)
        return 0;
    g_autoptr(Results) results = writer_finish(writer, true, &error);
    g_assert_no_error(error);
    g_assert(results);
    return 0;
}
