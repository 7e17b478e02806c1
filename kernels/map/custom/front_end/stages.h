// The stages that turn a user's text into GLSL that every backend's compiler reads alike.
// An error's code is the line of the user's file.
#pragma once

#include "backends/glsl/tokens.h"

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
