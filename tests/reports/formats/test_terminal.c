#include "reports/formats/formats.h"
#include "tests/reports/expect.h"
#include "tests/reports/fixture.h"

Test(terminal, aligns_wide_characters_and_wraps_within_a_cell)
{
    g_autoptr(Document) document = table_with_span("spans both columns");
    g_autoptr(GString) text = terminal_render(document);
    cr_expect_str_eq(text->str, "a     second  c\n"
                                "----  ------  --\n"
                                "日本  spans both\n"
                                "      columns\n");
}

Test(terminal, splits_a_long_word_after_a_slash)
{
    g_autoptr(Document) document = table_with_span("steps=8/submit");
    g_autoptr(GString) text = terminal_render(document);
    expect_contains(text->str, "  steps=8/\n      submit\n");
}

Test(terminal, a_wrapped_command_means_the_same_to_a_shell)
{
    g_autoptr(GString) command = g_string_new("gpgpu-bench");
    for (int i = 0; i < 20; i++)
        g_string_append(command, " --input 'it'\\''s  a file' \"b \\\" c\"");
    g_autoptr(Document) document = document_new();
    document_add(document, BLOCK_COMMAND, "%s", command->str);
    g_autoptr(GString) text = terminal_render(document);
    expect_contains(text->str, " \\\n");
    g_auto(GStrv) before = NULL;
    g_auto(GStrv) after = NULL;
    cr_assert(g_shell_parse_argv(command->str, NULL, &before, NULL));
    cr_assert(g_shell_parse_argv(text->str, NULL, &after, NULL));
    cr_expect(g_strv_equal((const char *const *)before, (const char *const *)after));
}
