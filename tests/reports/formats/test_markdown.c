#include "reports/formats/formats.h"
#include "tests/reports/fixture.h"

#include <criterion/criterion.h>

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
