// The stages that turn a user's text into GLSL that every backend's compiler reads alike.
// An error's code is the line of the user's file.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *text; // interned; the last stages add code to it
    unsigned line;
    unsigned start, end; // offsets, which show whether two tokens touch
    bool starts_line;
    bool final;         // it was met inside its own macro, and is never expanded
    struct Macro *ends; // if set, this is no token, but marks the end of that macro's body
} Token;

// Arrays of Token are zero-terminated: the one past the last has no text.
GArray *tokens_new(void);
GArray *tokens_read(const char *text, GError **error);
// The same with macros and conditions expanded, and no directive left.
GArray *tokens_preprocess(const char *text, GError **error);
// The value of the expression of the #if at `directive`, with its macros expanded already.
bool tokens_evaluate(const Token *directive, const GArray *expression, bool *value, GError **error);

// Gives each of the user's names a prefix, and refuses the words that not every backend has.
bool tokens_rename(GArray *tokens, GError **error);
// Interned.
const char *name_with_prefix(const char *name);
// The caller frees it.
char *text_without_prefixes(const char *text);
bool is_basic_type(const char *word);
bool is_keyword(const char *word);
bool is_built_in_function(const char *word);

// Refuses declarations that not every backend takes, and gives variables their first values.
// `reset` gets the statements that put every global back to its own.
bool tokens_initialise(GArray *tokens, GString *reset, GError **error);

// Refuses or rewrites what shaderc takes and some drivers do not. The brackets must match.
bool tokens_reconcile(GArray *tokens, GError **error);

// Appends the tokens from `first` up to `end`, starting a new line where the user's file did.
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

static inline bool token_is_word(const Token *token)
{
    return token->text && (g_ascii_isalpha(*token->text) || *token->text == '_');
}
