// GLSL as tokens. An error's code is the line that it is on.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

typedef struct {
    const char *text; // interned
    const char *gap;  // interned: the spaces and comments before it; see gaps.h
    unsigned line;
    unsigned start, end; // offsets, which show whether two tokens touch
    bool starts_line;
    const char *macro;  // the macro whose body it comes from, if any
    bool is_whole_body; // of that macro, which takes no arguments
    bool final;         // it was met inside its own macro, and is never expanded
    struct Macro *ends; // if set, this is no token, but marks the end of that macro's body
} Token;

// Arrays of Token are zero-terminated: the one past the last has no text.
GArray *tokens_new(void);
GArray *tokens_read(const char *text, GError **error);
// The same with macros and conditions expanded. The text is part of a GLSL ES 3.00 shader, and no
// directive is left.
GArray *tokens_preprocess(const char *text, GError **error);
// The same for a whole shader. Its #version and each #extension are left, as one token each.
GArray *tokens_preprocess_shader(const char *text, GError **error);
// The value of the expression of the #if at `directive`, with its macros expanded already.
bool tokens_evaluate(const Token *directive, const GArray *expression, bool *value, GError **error);
// Takes out of a whole shader the declarations that main() does not need.
void tokens_prune(GArray *tokens);

// Appends the tokens from `first` up to `end`, each on the line that it had, with its comments.
void tokens_print(const Token *first, const Token *end, GString *text);

// 1 for a bracket that opens, -1 for one that closes, and otherwise 0.
int token_nesting(const Token *token);
// The first of `stops` outside brackets, or the bracket that closes those around `token`.
Token *token_find_end(Token *token, const char *stops);

// Returns false.
bool token_error(const Token *token, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

static inline Token *token_at(const GArray *tokens, size_t index)
{
    return &g_array_index(tokens, Token, index);
}

static inline bool token_is(const Token *token, const char *text)
{
    return g_strcmp0(token->text, text) == 0;
}

static inline bool token_is_any(const Token *token, const char *characters)
{
    return token->text && !token->text[1] && strchr(characters, *token->text);
}

static inline bool token_is_word(const Token *token)
{
    return token->text && (g_ascii_isalpha(*token->text) || *token->text == '_');
}
