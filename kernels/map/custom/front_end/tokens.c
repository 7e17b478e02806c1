// Text to tokens, and back.
#include "kernels/map/custom/front_end/tokens.h"

#include <string.h>

// The first that matches counts.
static const char token_pattern[] =
    "//[^\\n]*|/\\*.*?\\*/|/\\*|\\n"                           // comments, and the ends of lines
    "|0[xX][0-9A-Za-z]*|\\.?[0-9](?:[eE][+-]|[0-9A-Za-z_.])*+" // numbers
    "|[A-Za-z_][0-9A-Za-z_]*"                                  // words
    "|\\+\\+|--|&&|\\|\\||\\^\\^|(?:<<|>>|[-+*/%<>=!&|^])=?"   // operators
    "|[\\xC0-\\xFF][\\x80-\\xBF]*|\\S";                        // any other character

GArray *tokens_new(void)
{
    return g_array_new(true, true, sizeof(Token));
}

bool token_error(const Token *token, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(g_quark_from_static_string("gpgpu-kernel-error"),
                                                (int)token->line, format, arguments));
    va_end(arguments);
    return false;
}

int token_nesting(const Token *token)
{
    return (strchr("([{", *token->text) != NULL) - (strchr(")]}", *token->text) != NULL);
}

Token *token_find_end(Token *token, const char *stops)
{
    for (int depth = 0; token->text; token++) {
        depth += token_nesting(token);
        if (depth < 0 || (depth == 0 && strchr(stops, *token->text)))
            break;
    }
    return token;
}

// Joins continued lines. `lines` gets the line in the file of each byte that is left.
static char *join_lines(const char *text, GArray *lines)
{
    GString *joined = g_string_new(NULL);
    for (unsigned line = 1; *text; line += *text++ == '\n') {
        if (text[0] == '\\' && text[1] == '\n') {
            text++;
        } else {
            g_string_append_c(joined, *text);
            g_array_append_val(lines, line);
        }
    }
    return g_string_free(joined, false);
}

GArray *tokens_read(const char *text, GError **error)
{
    g_autoptr(GArray) lines = g_array_new(false, false, sizeof(unsigned));
    g_autofree char *joined = join_lines(text, lines);
    g_autoptr(GRegex) pattern = g_regex_new(token_pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GArray) tokens = tokens_new();
    bool starts_line = true;
    for (g_regex_match(pattern, joined, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = 0;
        int end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_autofree char *found = g_match_info_fetch(match, 0);
        Token token = {.line = g_array_index(lines, unsigned, start),
                       .start = (unsigned)start,
                       .end = (unsigned)end,
                       .starts_line = starts_line};
        if (g_str_equal(found, "/*")) {
            token_error(&token, error, "this comment is never closed");
            return NULL;
        }
        starts_line |= *found == '\n';
        if (g_unichar_isspace(g_utf8_get_char(found)) || g_str_has_prefix(found, "//") ||
            g_str_has_prefix(found, "/*"))
            continue;
        token.text = g_intern_string(found);
        g_array_append_val(tokens, token);
        starts_line = false;
    }
    return g_steal_pointer(&tokens);
}

void tokens_print(const Token *first, const Token *end, GString *text)
{
    int depth = 0;
    for (const Token *token = first; token < end; token++) {
        depth -= token_is(token, "}");
        if (token > first && token->line > token[-1].line) {
            for (unsigned line = token[-1].line; line < token->line; line++)
                g_string_append_c(text, '\n');
            g_string_append_printf(text, "%*s", 4 * CLAMP(depth, 0, 8), "");
        } else if (token > first && token->start != token[-1].end) {
            g_string_append_c(text, ' ');
        }
        g_string_append(text, token->text);
        depth += token_is(token, "{");
    }
}
