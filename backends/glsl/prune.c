// Finds what main() needs by name. Scopes are ignored, which can only keep too much.
#include "backends/glsl/gaps.h"
#include "backends/glsl/intern.h"
#include "backends/glsl/tokens.h"

#include <string.h>

// One at the top level of the shader.
typedef struct Declaration {
    Token *first, *end;
    Token *name;       // NULL for one that stays whatever happens, such as a block or an output
    Token *parameters; // a function's opening bracket
    struct Declaration *namesake;
    bool is_needed;
} Declaration;

typedef struct {
    GArray *declarations;
    GHashTable *by_name; // the last Declaration of each
    GHashTable *types;   // by a variable's name; "" unless every variable of that name agrees
    GPtrArray *waiting;  // needed, and not yet read
} Shader;

// As in `vec3[2] name`.
static bool is_size_of_type(Token *bracket)
{
    Token *close = token_is(bracket, "[") ? token_find_end(bracket + 1, "") : NULL;
    return close && close->text && close[1].text && token_is_word(close + 1);
}

static Declaration read_declaration(Token *first)
{
    if (*first->text == '#')
        return (Declaration){.first = first, .end = first + 1};
    Token *stop = first;
    while (stop[1].text && (!token_is_any(stop, "({[=,;") || is_size_of_type(stop)))
        stop = token_is(stop, "[") ? token_find_end(stop + 1, "") : stop + 1;
    bool has_name = stop - first >= 2 && token_is_word(stop - 1);
    bool is_function = has_name && token_is(stop, "(") && !token_is(stop - 1, "layout");
    Token *last = token_find_end(first, is_function ? ";}" : ";");
    Declaration found = {.first = first, .end = last + (last->text != NULL)};
    bool stays = !has_name || token_is(stop, "{") || token_is(stop - 1, "float") ||
                 token_is(stop - 1, "int") || (!is_function && token_find_end(first, ",;") < last);
    for (const Token *token = first; token < stop; token++)
        stays |= token_is(token, "out") || token_is(token, "layout");
    found.name = stays || token_is(stop - 1, "layout") ? NULL : stop - 1;
    found.parameters = is_function ? stop : NULL;
    return found;
}

static void note_type(const Shader *shader, const Token *name)
{
    bool declares = (token_is_word(name - 1) && !token_is(name - 1, "return"));
    bool may_declare = token_is(name - 1, "]") || token_is(name - 1, "}") ||
                       (token_is(name - 1, ",") && token_is_any(name + 1, "=,;["));
    if (!declares && !may_declare)
        return;
    const char *known = g_hash_table_lookup(shader->types, name->text);
    bool agrees = declares && (!known || known == name[-1].text);
    g_hash_table_insert(shader->types, (void *)name->text, (void *)(agrees ? name[-1].text : ""));
}

static unsigned count_items(Token *bracket)
{
    unsigned count = !token_is(bracket + 1, ")") && !token_is(bracket + 1, "void");
    while (token_is(bracket = token_find_end(bracket + 1, ","), ","))
        count++;
    return count;
}

// That of a call's only argument, if it is a variable or a constructor.
static const char *argument_type(const Shader *shader, Token *bracket)
{
    Token *end = token_find_end(bracket + 1, ",");
    if (!token_is(end, ")") || !token_is_word(bracket + 1))
        return NULL;
    if (end == bracket + 2)
        return g_hash_table_lookup(shader->types, bracket[1].text);
    bool is_call = token_is(bracket + 2, "(") && token_find_end(bracket + 3, "") + 1 == end;
    return is_call ? bracket[1].text : NULL;
}

static bool takes_only(const Declaration *function, const char *type)
{
    static const char *const qualifiers[] = {"const", "in",      "out",  "inout",
                                             "highp", "mediump", "lowp", NULL};
    if (!function->parameters || count_items(function->parameters) != 1)
        return false;
    const Token *token = function->parameters + 1;
    while (token->text && g_strv_contains(qualifiers, token->text))
        token++;
    return type && token->text == type;
}

static void need(const Shader *shader, Declaration *declaration)
{
    if (!declaration->is_needed)
        g_ptr_array_add(shader->waiting, declaration);
    declaration->is_needed = true;
}

// Of several functions with this name, only those that the call may mean.
static void need_named(const Shader *shader, Token *name)
{
    Declaration *last = g_hash_table_lookup(shader->by_name, name->text);
    bool is_call = last && token_is(name + 1, "(");
    const char *type = is_call ? argument_type(shader, name + 1) : NULL;
    bool is_exact = false;
    for (const Declaration *each = last; type && each; each = each->namesake)
        is_exact |= takes_only(each, type);
    for (Declaration *each = last; each; each = each->namesake) {
        if (each->is_needed || (each->parameters && !is_call))
            continue;
        if (!each->parameters ||
            (is_exact ? takes_only(each, type)
                      : count_items(each->parameters) == count_items(name + 1)))
            need(shader, each);
    }
}

static void find_needed(const Shader *shader)
{
    for (unsigned i = 0; i < shader->declarations->len; i++) {
        Declaration *each = &g_array_index(shader->declarations, Declaration, i);
        if (!each->name || token_is(each->name, "main")) {
            need(shader, each);
        } else {
            each->namesake = g_hash_table_lookup(shader->by_name, each->name->text);
            g_hash_table_insert(shader->by_name, (void *)each->name->text, each);
        }
    }
    for (unsigned i = 0; i < shader->waiting->len; i++) {
        const Declaration *each = shader->waiting->pdata[i];
        for (Token *token = each->first; token < each->end; token++)
            if (token != each->name && token_is_word(token) &&
                (token == each->first || !token_is(token - 1, ".")))
                need_named(shader, token);
    }
}

// Takes out whole lines of tokens, leaving their places without text.
static void take_out(Token *first, Token *end)
{
    if (end->text) {
        g_autoptr(GString) gap = g_string_new(first->gap);
        if (gap_lines(end->gap) > 0) {
            gap_drop_last_comment(gap);
            gap_join(gap, end->gap);
        }
        end->gap = intern(gap->str);
    }
    for (; first < end; first++)
        first->text = NULL;
}

static void close_up(GArray *tokens)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < tokens->len; i++)
        if (token_at(tokens, i)->text)
            *token_at(tokens, kept++) = *token_at(tokens, i);
    g_array_set_size(tokens, kept);
}

static void drop_declarations(GArray *tokens)
{
    g_autoptr(GArray) declarations = g_array_new(false, false, sizeof(Declaration));
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) types = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    Shader shader = {
        .declarations = declarations, .by_name = by_name, .types = types, .waiting = waiting};
    for (Token *token = token_at(tokens, 0); token->text;) {
        Declaration found = read_declaration(token);
        g_array_append_val(declarations, found);
        while (++token < found.end)
            if (token_is_word(token))
                note_type(&shader, token);
    }
    find_needed(&shader);
    for (unsigned i = 0; i < declarations->len; i++) {
        const Declaration *each = &g_array_index(declarations, Declaration, i);
        if (!each->is_needed)
            take_out(each->first, each->end);
    }
    close_up(tokens);
}

// A whole statement `name = other;` that a macro wrote.
static bool is_copy(const Token *name)
{
    return token_is(name + 1, "=") && name[1].macro && token_is_word(name + 2) &&
           token_is(name + 3, ";") && token_is_any(name - 1, ";{");
}

// A wrapper may copy every uniform to a global, declared `type name = ...`, that goes unread.
static void drop_unread_copies(GArray *tokens)
{
    g_autoptr(GHashTable) unread = g_hash_table_new(NULL, NULL);
    for (Token *token = token_at(tokens, 0); token->text;) {
        Declaration found = read_declaration(token);
        if (found.name == token + 1 && token_is(token + 2, "="))
            g_hash_table_add(unread, (void *)found.name->text);
        while (++token < found.end)
            if (token != found.name && !is_copy(token))
                g_hash_table_remove(unread, token->text);
    }
    for (unsigned i = tokens->len; i-- > 1;) {
        Token *token = token_at(tokens, i);
        if (!g_hash_table_contains(unread, token->text) || !is_copy(token))
            continue;
        Token *end = token + 4;
        while (!end->text && end < token_at(tokens, tokens->len))
            end++;
        take_out(token, end);
    }
    close_up(tokens);
}

void tokens_prune(GArray *tokens)
{
    drop_declarations(tokens);
    drop_unread_copies(tokens);
    drop_declarations(tokens);
}
