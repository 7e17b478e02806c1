#include "bench/record/journal.h"
#include "tests/support/cases.h"
#include "tests/support/folder.h"

TestSuite(journal, .init = enter_empty_folder, .fini = remove_folder);

Test(journal, a_last_line_cut_short_is_dropped)
{
    write_text("results.journal", "{\"format\":1}\n{\"cases\":[1]}\n{\"cas");
    g_autoptr(json_t) read = journal_read(".", NULL);
    g_autoptr(json_t) whole = json_pack("[{si} {s[i]}]", "format", 1, "cases", 1);
    cr_expect(json_equal(read, whole));
}

Test(journal, damage_elsewhere_is_an_error)
{
    write_text("results.journal", "{\"format\":1}\n{\"cas\n{}");
    GError *error = NULL;
    cr_expect_null(journal_read(".", &error));
    expect_error(&error, "line 2 is damaged");
}
