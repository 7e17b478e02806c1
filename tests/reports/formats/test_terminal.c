#include "reports/sections/document.h"
#include "tests/reports/fixture.h"

#include <criterion/criterion.h>

static Document *table_with_span(const char *long_text)
{
    Document *document = document_new();
    Block *table = document_add_table(document, (const char *[]){"a", "second", "c", NULL}, NULL);
    table_add(table, TONE_BEST, "日本");
    table_add(table, TONE_PLAIN, "%s", long_text)->span = 2;
    return document;
}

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

Test(markdown, repeats_a_cell_over_its_span)
{
    g_autoptr(Document) document = table_with_span("x|y");
    g_autoptr(GString) text = markdown_render(document);
    cr_expect_str_eq(text->str, "| a | second | c |\n"
                                "| --- | --- | --- |\n"
                                "| **日本** | x\\|y | x\\|y |\n");
}

Test(markdown, text_makes_no_markup_links_or_mentions)
{
    static const char *const known[][2] = {
        {"<b>*a*_b_`c`~d~$e$&lt;", "\\<b\\>\\*a\\*\\_b\\_\\`c\\`\\~d\\~\\$e\\$\\&lt;\n"},
        {"![a](b)", "!\\[a\\](b)\n"},
        {"@team #12 http://a www.b", "@&NoBreak;team \\#&NoBreak;12 http:&NoBreak;//a "
                                     "www.&NoBreak;b\n"},
        {"    - item", "&NoBreak;- item\n"},
        {"12. item", "&NoBreak;12. item\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        g_autoptr(Document) document = document_new();
        document_add(document, BLOCK_PARAGRAPH, "%s", known[i][0]);
        g_autoptr(GString) text = markdown_render(document);
        cr_expect_str_eq(text->str, known[i][1]);
    }
}
