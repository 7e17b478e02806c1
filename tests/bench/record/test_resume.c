#include "bench/record/resume.h"
#include "tests/support/cases.h"
#include "tests/support/folder.h"

TestSuite(resume, .init = enter_empty_folder, .fini = remove_folder);

#define START "{'format':1,'command':'run','cases':[]}\n"
#define CASE(id, status)                                                                           \
    "{'cases':[{'id':'" id "','workload':'map','op':'copy','backend':'cpu','variant':'tuned',"     \
    "'type':'u32','n':1,'status':'" status "'}]}\n"

static bool has_passed(const CaseRecord *entry, G_GNUC_UNUSED const void *data)
{
    return entry->outcome.status == STATUS_PASS;
}

static ResultsWriter *resume_from(const char *with_single_quotes, GError **error)
{
    g_autofree char *text = g_strdelimit(g_strdup(with_single_quotes), "'", '"');
    write_text(JOURNAL_FILE, text);
    g_autoptr(ResultsWriter) writer = writer_new(COMMAND_RUN, (char *[]){NULL}, ".", NULL);
    writer->record.origin.tool = (Tool){0};
    return resume_record(writer, has_passed, NULL, error) ? g_steal_pointer(&writer) : NULL;
}

Test(resume, keeps_the_whole_lines_that_still_hold)
{
    g_autoptr(ResultsWriter) writer =
        resume_from(START CASE("a", "pass") CASE("b", "fail") "{'cas", NULL);
    cr_assert(writer);
    cr_expect_eq(writer->record.entries.cases->len, 1);
    cr_expect(writer_find(writer, "a") && !writer_find(writer, "b"));
}

Test(resume, refuses_damage_and_other_runs)
{
    static const char *const journals[][2] = {
        {START "{'cas\n" CASE("a", "pass"), "line 2 is damaged"},
        {START CASE("a", "fine"), "line 2 is damaged (cases[0].status should be one of"},
        {"", "line 1 is damaged"},
        {"{'format':1,'command':'check','cases':[]}", "differs from this run in its command"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(journals); i++) {
        GError *error = NULL;
        cr_expect_null(resume_from(journals[i][0], &error));
        expect_error(&error, journals[i][1]);
    }
}
