#include "backends/glsl/gaps.h"

#include <string.h>

static size_t last_line(const GString *text)
{
    const char *newline = strrchr(text->str, '\n');
    return newline ? (size_t)(newline + 1 - text->str) : 0;
}

// No compiler may find the comment's end anywhere else, as it would after a backslash or a CR.
static void append_comment(GString *gap, const char *text, const char *end)
{
    while (end > text && (end[-1] == '\\' || !g_ascii_isgraph(end[-1])) && !(end[-1] & 0x80))
        end--;
    g_string_append(gap, "//");
    for (; text < end; text++)
        g_string_append_c(gap, g_ascii_iscntrl(*text) ? ' ' : *text);
}

static void append_block_comment(GString *gap, const char *text, const char *end)
{
    for (const char *newline; (newline = memchr(text, '\n', (size_t)(end - text)));) {
        append_comment(gap, text, newline);
        g_string_append_c(gap, '\n');
        text = newline + 1;
    }
    append_comment(gap, text, end);
}

const char *gap_read(const char *text, GString *gap, bool *ends_line)
{
    g_string_truncate(gap, 0);
    for (const char *end = text;; text = end) {
        if (text[0] == '/' && text[1] == '/') {
            end = text + strcspn(text, "\n");
            append_comment(gap, text + 2, end);
        } else if (text[0] == '/' && text[1] == '*' && (end = strstr(text + 2, "*/"))) {
            append_block_comment(gap, text + 2, end);
            end += 2;
        } else if (*text && g_unichar_isspace(g_utf8_get_char(text))) {
            *ends_line |= *text == '\n';
            g_string_append_c(gap, *text == '\n' || *text == '\t' ? *text : ' ');
            end = g_utf8_next_char(text);
        } else if (*text == '\v') {
            g_string_append_c(gap, ' ');
            end = text + 1;
        } else {
            break;
        }
    }
    // A block comment that has code after it cannot stay.
    const char *comment = strchr(gap->str + last_line(gap), '/');
    if (comment)
        g_string_append_c(g_string_truncate(gap, (size_t)(comment - gap->str)), ' ');
    return text;
}

unsigned gap_lines(const char *gap)
{
    unsigned lines = 0;
    for (; *gap; gap++)
        lines += *gap == '\n';
    return lines;
}

void gap_drop_last_comment(GString *gap)
{
    g_string_truncate(gap, last_line(gap));
    while (gap->len > 0) {
        size_t start = last_line(g_string_truncate(gap, gap->len - 1));
        const char *comment = strchr(gap->str + start, '/');
        // The first line's comment is about the code before it.
        if (start == 0 || !comment || g_str_has_prefix(comment, OPENING)) {
            g_string_append_c(gap, '\n');
            return;
        }
        g_string_truncate(gap, start);
    }
}

void gap_join(GString *before, const char *after)
{
    const char *newline = strchr(after, '\n');
    if (before->len > 0 && newline) {
        after = newline + 1;
        g_string_truncate(before, last_line(before));
        if (after[strspn(after, " \t")] == '\n' || g_str_has_prefix(after, OPENING))
            gap_drop_last_comment(before);
    }
    g_string_append(before, after);
}
