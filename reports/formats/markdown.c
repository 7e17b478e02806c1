#include "reports/formats/formats.h"

#include <string.h>

// No backslash stops a forge from making a link, mention or emoji; a word joiner does.
static bool could_link(const char *text, const char *at)
{
    if (*at == '.')
        return at - text >= 3 && g_ascii_strncasecmp(at - 3, "www", 3) == 0;
    return strchr("@#:", *at) && at[1] && at[1] != ' ';
}

static void append_escaped(GString *out, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (strchr("\\`*_[]<>|&~#$", *at))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
        if (could_link(text, at))
            g_string_append(out, "&NoBreak;");
    }
}

// At the start of a line, more characters are markup: lists, rules and indented code.
static void append_line(GString *out, const char *lead, const char *text)
{
    g_string_append(out, lead);
    text += strspn(text, " ");
    char marker = text[strspn(text, "0123456789")];
    if (marker && strchr("-+=.)", marker))
        g_string_append(out, "&NoBreak;");
    append_escaped(out, text);
    g_string_append_c(out, '\n');
}

static void append_table(GString *out, const Block *table)
{
    unsigned written = 0;
    for (unsigned i = 0; i < table->cells->len; i++) {
        const Cell *cell = &g_array_index(table->cells, Cell, i);
        const char *emphasis = cell->tone == TONE_BEST || cell->tone == TONE_BAD ? "**" : "";
        for (unsigned copy = 0; copy < cell->span; copy++, written++) {
            g_string_append_printf(out, "| %s", emphasis);
            append_escaped(out, cell->text);
            g_string_append_printf(out, "%s ", emphasis);
        }
        if (written % table->columns == 0)
            g_string_append(out, "|\n");
        for (unsigned column = 1; written == table->columns && column <= written; column++)
            g_string_append(out, column < written ? "| --- " : "| --- |\n");
    }
}

GString *markdown_render(const Document *document)
{
    static const char *const leads[BLOCK_TABLE] = {
        [BLOCK_TITLE] = "## ", [BLOCK_HEADING] = "### ", [BLOCK_PARAGRAPH] = "",
        [BLOCK_CAPTION] = "",  [BLOCK_WARNING] = "> ",
    };
    GString *out = g_string_new(NULL);
    for (EACH(const Block, block, document)) {
        if (out->len > 0)
            g_string_append_c(out, '\n');
        if (block->kind == BLOCK_TABLE)
            append_table(out, block);
        else if (block->kind == BLOCK_COMMAND)
            g_string_append_printf(out, "    %s\n", block->text);
        else
            append_line(out, leads[block->kind], block->text);
    }
    return out;
}
