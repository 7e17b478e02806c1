// Where compilers disagree on GLSL ES 3.00 itself, or crash on it.
#include "backends/glsl/intern.h"
#include "kernels/map/custom/front_end/stages.h"

// Compilers recurse once for each operator of a chain.
enum { MAX_EXPRESSION_TOKENS = 10000 };

static bool check_lengths(const GArray *tokens, GError **error)
{
    // Since the last comma or statement, inside each open bracket.
    g_autoptr(GArray) lengths = g_array_new(false, true, sizeof(unsigned));
    int depth = 0;
    for (const Token *token = token_at(tokens, 0); token->text; token++) {
        depth += token_nesting(token);
        unsigned *length =
            &g_array_index(g_array_set_size(lengths, (unsigned)depth + 1), unsigned, depth);
        *length =
            *token->text == ',' || *token->text == ';' || *token->text == '}' ? 0 : *length + 1;
        if (*length > MAX_EXPRESSION_TOKENS)
            return token_error(token, error, "this expression is past the limit of %d tokens",
                               MAX_EXPRESSION_TOKENS);
    }
    return true;
}

// shaderc looks only at the calls that can be reached.
static bool check_calls(GArray *tokens, GError **error)
{
    g_autoptr(GHashTable) prototypes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) bodies = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) calls = g_ptr_array_new();
    int depth = 0;
    for (Token *token = token_at(tokens, 0); token->text; token++) {
        depth += token_nesting(token);
        if (!token_is_word(token) || !token_is(token + 1, "(") || is_keyword(token->text) ||
            is_built_in_function(token->text))
            continue;
        if (depth > 0)
            g_ptr_array_add(calls, token);
        else if (token_is(token_find_end(token + 2, "") + 1, "{"))
            g_hash_table_add(bodies, (void *)token->text);
        else if (token > token_at(tokens, 0) && token_is_word(token - 1))
            g_hash_table_add(prototypes, (void *)token->text);
    }
    for (unsigned i = 0; i < calls->len; i++) {
        const Token *call = calls->pdata[i];
        if (g_hash_table_contains(prototypes, call->text) &&
            !g_hash_table_contains(bodies, call->text)) {
            g_autofree char *name = text_without_prefixes(call->text);
            return token_error(call, error, "the function %s has no body", name);
        }
    }
    return true;
}

// Makes what lies between two tokens an int. The ~ lets only integers through.
static void cast_to_int(Token *before, Token *after)
{
    g_autofree char *opening = g_strconcat(before->text, " int(~~(", NULL);
    g_autofree char *closing = g_strconcat("))", after->text, NULL);
    before->text = intern(opening);
    after->text = intern(closing);
}

// Only shaderc takes a label with no statement, or an int label in a switch on a uint.
static bool unify_switches(GArray *tokens, GError **error)
{
    for (Token *token = token_at(tokens, 0); token->text; token++) {
        bool selector = token_is(token, "switch") && token_is(token + 1, "(");
        if (!selector && !token_is(token, "case") && !token_is(token, "default"))
            continue;
        Token *end = token_find_end(token + 1 + selector, selector ? "" : "?:");
        for (int open = 0; token_is(end, "?") || (open > 0 && token_is(end, ":"));) {
            open += token_is(end, "?") ? 1 : -1;
            end = token_find_end(end + 1, "?:");
        }
        if (!token_is(end, selector ? ")" : ":"))
            continue;
        if (!selector && token_is(end + 1, "}"))
            return token_error(end, error, "a statement must follow the last label of a switch");
        if (!token_is(token, "default"))
            cast_to_int(token + selector, end);
    }
    return true;
}

bool tokens_reconcile(GArray *tokens, GError **error)
{
    return check_lengths(tokens, error) && check_calls(tokens, error) &&
           unify_switches(tokens, error);
}
