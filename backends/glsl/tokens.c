// Text to tokens, and back.
#include "backends/glsl/tokens.h"

#include "backends/glsl/gaps.h"
#include "backends/glsl/intern.h"

#include <string.h>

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

static bool in_word(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

static const char *number_end(const char *at)
{
    bool is_hex = at[0] == '0' && g_ascii_tolower(at[1]) == 'x';
    while (in_word(*at) ||
           (!is_hex && (*at == '.' || ((*at == '+' || *at == '-') && strchr("eE", at[-1])))))
        at++;
    return at;
}

static const char *token_end(const char *at)
{
    if (g_ascii_isdigit(at[*at == '.']))
        return number_end(at);
    const char *end = at + 1;
    while (in_word(*at) ? in_word(*end) : (*end & 0xC0) == 0x80) // or one character of UTF-8
        end++;
    if (*at == *end && strchr("+-&|^", *at))
        return end + 1;
    end += *at == *end && strchr("<>", *at);
    return end + (*end == '=' && strchr("-+*/%<>=!&|^", *at));
}

GArray *tokens_read(const char *text, GError **error)
{
    g_autoptr(GArray) lines = g_array_new(false, false, sizeof(unsigned));
    g_autofree char *joined = join_lines(text, lines);
    g_autoptr(GArray) tokens = tokens_new();
    g_autoptr(GString) piece = g_string_new(NULL);
    for (const char *at = joined;;) {
        Token token = {.starts_line = tokens->len == 0};
        at = gap_read(at, piece, &token.starts_line);
        if (!*at)
            return g_steal_pointer(&tokens);
        token.gap = intern(piece->str);
        token.start = (unsigned)(at - joined);
        token.line = g_array_index(lines, unsigned, token.start);
        if (at[0] == '/' && at[1] == '*') {
            token_error(&token, error, "this comment is never closed");
            return NULL;
        }
        const char *end = token_end(at);
        token.end = (unsigned)(end - joined);
        token.text = intern(g_string_append_len(g_string_truncate(piece, 0), at, end - at)->str);
        g_array_append_val(tokens, token);
        at = end;
    }
}

static void print_gap(const Token *token, GString *text)
{
    unsigned lines = token->line - MIN(token->line, token[-1].line);
    unsigned own = gap_lines(token->gap);
    // A directive or a macro's call may have taken some lines away.
    const char *gap = own <= lines ? token->gap : " ";
    for (unsigned line = own <= lines ? own : 0; line < lines; line++)
        g_string_append_c(text, '\n');
    g_string_append(text, *gap || token->start == token[-1].end ? gap : " ");
}

void tokens_print(const Token *first, const Token *end, GString *text)
{
    for (const Token *token = first; token < end; token++) {
        if (token > first)
            print_gap(token, text);
        g_string_append(text, token->text);
    }
}
