#include "reports/formats/formats.h"

#include <string.h>

enum { LINE_COLUMNS = 100, GUTTER = 2, MIN_COLUMN_WIDTH = 2, INDENT = 4 };

static size_t character_width(const char *at)
{
    gunichar character = g_utf8_get_char(at);
    if (g_unichar_iszerowidth(character))
        return 0;
    return g_unichar_iswide(character) ? 2 : 1;
}

static size_t text_width(const char *text, const char *end)
{
    size_t width = 0;
    for (; *text && text != end; text = g_utf8_next_char(text))
        width += character_width(text);
    return width;
}

static void pad(GString *out, size_t columns, char filler)
{
    while (columns-- > 0)
        g_string_append_c(out, filler);
}

// Moves as many words as fit from `*text` to `out`, splitting only a word that fits no line,
// and that after a slash if it can.
static size_t take_line(GString *out, const char **text, size_t room)
{
    const char *end = *text;
    const char *last_space = NULL;
    const char *after_slash = NULL;
    for (size_t width = 0; *end; end = g_utf8_next_char(end)) {
        last_space = *end == ' ' ? end : last_space;
        width += character_width(end);
        if (width > room) {
            end = last_space ? last_space : after_slash ? after_slash : end;
            break;
        }
        after_slash = *end == '/' ? end + 1 : after_slash;
    }
    size_t width = text_width(*text, end);
    g_string_append_len(out, *text, end - *text);
    *text = end + strspn(end, " ");
    return width;
}

static void end_line(GString *out)
{
    while (out->len > 0 && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

static void append_wrapped(GString *out, const char *lead, const char *text)
{
    g_string_append(out, lead);
    for (;;) {
        take_line(out, &text, LINE_COLUMNS - strlen(lead));
        end_line(out);
        if (!*text)
            return;
        pad(out, strlen(lead), ' ');
    }
}

static const char *shell_word_end(const char *at)
{
    for (char quote = 0; *at && (quote || *at != ' '); at++) {
        if (*at == '\\' && quote != '\'' && at[1])
            at++;
        else if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '\'' || *at == '"'))
            quote = *at;
    }
    return at;
}

// Breaks lines in such a way that the command can still be pasted into a shell.
static void append_command(GString *out, const char *command)
{
    pad(out, INDENT, ' ');
    for (size_t column = INDENT; *command;) {
        const char *end = shell_word_end(command);
        size_t width = text_width(command, end) + 1;
        if (column > INDENT && column + width >= LINE_COLUMNS) {
            g_string_append(out, "\\\n");
            pad(out, INDENT, ' ');
            column = INDENT;
        }
        g_string_append_c(g_string_append_len(out, command, end - command), ' ');
        column += width;
        command = end + strspn(end, " ");
    }
    end_line(out);
}

static size_t span_width(const size_t *widths, unsigned span)
{
    size_t width = GUTTER * (span - 1);
    for (unsigned i = 0; i < span; i++)
        width += widths[i];
    return width;
}

static size_t *column_widths(const Block *table)
{
    size_t *widths = g_new0(size_t, table->columns);
    unsigned column = 0;
    for (unsigned i = 0; i < table->cells->len; i++) {
        const Cell *cell = &g_array_index(table->cells, Cell, i);
        size_t width = MIN(text_width(cell->text, NULL), LINE_COLUMNS);
        if (cell->span == 1)
            widths[column] = MAX(widths[column], MAX(width, MIN_COLUMN_WIDTH));
        column = (column + cell->span) % table->columns;
    }
    while (span_width(widths, table->columns) > LINE_COLUMNS) {
        size_t *widest = widths;
        for (column = 0; column < table->columns; column++)
            widest = widths[column] > *widest ? &widths[column] : widest;
        if (*widest <= MIN_COLUMN_WIDTH)
            break;
        --*widest;
    }
    return widths;
}

// Returns how many cells the row had.
static unsigned append_row(GString *out, const Cell *cells, unsigned columns, const size_t *widths)
{
    g_autofree const char **rest = g_new(const char *, columns);
    unsigned count = 0;
    for (unsigned column = 0; column < columns; column += cells[count++].span)
        rest[count] = cells[count].text;
    for (bool more = true; more; end_line(out)) {
        more = false;
        for (unsigned i = 0, column = 0; i < count; column += cells[i++].span) {
            size_t room = span_width(widths + column, cells[i].span);
            pad(out, room - take_line(out, &rest[i], room) + GUTTER, ' ');
            more |= *rest[i] != '\0';
        }
    }
    return count;
}

static void append_table(GString *out, const Block *table)
{
    g_autofree size_t *widths = column_widths(table);
    const Cell *cells = &g_array_index(table->cells, Cell, 0);
    unsigned done = append_row(out, cells, table->columns, widths);
    for (unsigned column = 0; column < table->columns; column++) {
        pad(out, widths[column], '-');
        pad(out, GUTTER, ' ');
    }
    end_line(out);
    while (done < table->cells->len)
        done += append_row(out, cells + done, table->columns, widths);
}

static bool is_heading(const Block *block)
{
    return block->kind == BLOCK_TITLE || block->kind == BLOCK_HEADING;
}

static bool needs_blank_line(const Block *before, const Block *block)
{
    return is_heading(block) || (block->kind == BLOCK_TABLE && !is_heading(before));
}

GString *terminal_render(const Document *document)
{
    GString *out = g_string_new(NULL);
    for (unsigned i = 0; i < document->len; i++) {
        const Block *block = document->pdata[i];
        if (i > 0 && needs_blank_line(document->pdata[i - 1], block))
            end_line(out);
        if (block->kind == BLOCK_TABLE)
            append_table(out, block);
        else if (block->kind == BLOCK_COMMAND)
            append_command(out, block->text);
        else
            append_wrapped(out, block->kind == BLOCK_WARNING ? "! " : "", block->text);
    }
    return out;
}
