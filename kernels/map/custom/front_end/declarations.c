// Finds a kernel's variables. GLSL leaves one with no initialiser undefined, and sets a global once
// an invocation, which may run several elements; here both get the same value on every backend.
#include "backends/glsl/intern.h"
#include "kernels/map/custom/front_end/stages.h"

#include <string.h>

enum { MAX_RESET_BYTES = 1 << 16, MAX_STRUCT_DEPTH = 64 };

typedef struct {
    const char *basic;    // its name, or else...
    const GArray *fields; // ...a struct's, of Variable
} Type;

typedef struct {
    const char *name;
    Type type;
    bool is_array;
} Variable;

// An open bracket of any kind.
typedef struct {
    Token *start;
    GArray *fields; // if it is a struct's body
} Scope;

typedef struct {
    Token *first;
    GArray *scopes;
    GHashTable *structs;   // fields by name
    GPtrArray *all_fields; // owns them
    GString *reset;
} Walk;

// Whether `text` is `back` tokens before `token`.
static bool follows(const Walk *walk, const Token *token, ptrdiff_t back, const char *text)
{
    return token - walk->first >= back && token_is(token - back, text);
}

static Token *skip_sizes(Token *token, unsigned *dimensions)
{
    for (; token_is(token, "["); ++*dimensions) {
        token = token_find_end(token + 1, "");
        token += token->text != NULL;
    }
    return token;
}

// An array's length may be any constant expression, so a loop has the compiler work it out.
static bool append_zeroing(GString *text, const char *path, const Variable *variable,
                           unsigned depth)
{
    g_autofree char *element =
        variable->is_array ? g_strdup_printf("%s[kernel_%u]", path, depth) : g_strdup(path);
    if (variable->is_array)
        g_string_append_printf(text,
                               "for (int kernel_%u = 0; kernel_%u < %s.length(); kernel_%u++) { ",
                               depth, depth, path, depth);
    if (variable->type.basic)
        g_string_append_printf(text, "%s = %s(0); ", element, variable->type.basic);
    bool fits = text->len <= MAX_RESET_BYTES && depth <= MAX_STRUCT_DEPTH;
    const GArray *fields = variable->type.fields;
    for (unsigned i = 0; fits && fields && i < fields->len; i++) {
        const Variable *field = &g_array_index(fields, Variable, i);
        g_autofree char *member = g_strconcat(element, ".", field->name, NULL);
        fits = append_zeroing(text, member, field, depth + 1);
    }
    g_string_append(text, variable->is_array ? "} " : "");
    return fits;
}

static const Scope *innermost(const Walk *walk)
{
    return &g_array_index(walk->scopes, Scope, walk->scopes->len - 1);
}

// The code goes right after the declaration, as Mesa warns of a read above the first assignment.
static bool zero_global(const Walk *walk, const Variable *variable, Token *semicolon)
{
    g_autoptr(GString) text = g_string_new(semicolon->text);
    g_string_append_printf(text, " void kernel_zero_%s() { ", variable->name);
    bool fits = append_zeroing(text, variable->name, variable, 0);
    semicolon->text = intern(g_string_append_c(text, '}')->str);
    g_string_append_printf(walk->reset, "kernel_zero_%s(); ", variable->name);
    return fits;
}

// `rest` is what follows the name and its size.
static bool initialise(const Walk *walk, const Variable *variable, Token *name, Token *rest,
                       GError **error)
{
    bool global = !innermost(walk)->start;
    if (token_is(rest, "=")) {
        if (global) {
            g_string_append_printf(walk->reset, "%s ", variable->name);
            tokens_print(rest, token_find_end(rest, ",;"), walk->reset);
            g_string_append(walk->reset, "; ");
        }
        return true;
    }
    if (global) {
        Token *end = token_find_end(rest, ";");
        return !end->text || zero_global(walk, variable, end) ||
               token_error(name, error, "this global has too many nested fields");
    }
    if (variable->type.basic && !variable->is_array) {
        g_autofree char *text = g_strdup_printf("%s = %s(0)", name->text, variable->type.basic);
        name->text = intern(text);
    }
    return true;
}

// `token` follows a type, which may also be a constructor's, a function's or a parameter's.
static bool declare(const Walk *walk, Type type, bool constant, Token *token, GError **error)
{
    const Scope *scope = innermost(walk);
    bool parameter =
        scope->start && token_is(scope->start, "(") && !follows(walk, scope->start, 1, "for");
    unsigned type_dimensions = 0;
    for (Token *name = skip_sizes(token, &type_dimensions);; name = token + 1) {
        unsigned dimensions = type_dimensions;
        Token *rest = token_is_word(name) ? skip_sizes(name + 1, &dimensions) : name;
        if (dimensions > 1)
            return token_error(rest - 1, error, "GLSL ES 3.00 has no arrays of arrays");
        if (rest == name || parameter || token_is(rest, "("))
            return true;
        Variable variable = {.name = name->text, .type = type, .is_array = dimensions > 0};
        if (scope->fields)
            g_array_append_val(scope->fields, variable);
        else if (!constant && !initialise(walk, &variable, name, rest, error))
            return false;
        token = token_find_end(rest, ",;");
        if (!token_is(token, ","))
            return true;
    }
}

static void open_scope(const Walk *walk, Token *token)
{
    Scope scope = {.start = token};
    if (token_is(token, "{") &&
        (follows(walk, token, 1, "struct") || follows(walk, token, 2, "struct"))) {
        scope.fields = g_array_new(false, false, sizeof(Variable));
        g_ptr_array_add(walk->all_fields, scope.fields);
    }
    g_array_append_val(walk->scopes, scope);
}

static bool close_scope(const Walk *walk, Token *token, GError **error)
{
    Scope scope = *innermost(walk);
    if (!scope.start)
        return token_error(token, error, "this %s closes nothing", token->text);
    if (!strstr("() [] {}", (char[]){*scope.start->text, *token->text, '\0'}))
        return token_error(token, error, "this %s does not match the %s of line %u", token->text,
                           scope.start->text, scope.start->line);
    g_array_set_size(walk->scopes, walk->scopes->len - 1);
    if (!scope.fields)
        return true;
    // Only globals need their fields, so a local struct must not hide a global one.
    bool named = !follows(walk, scope.start, 1, "struct");
    const char *name = scope.start[-1].text;
    if (named && (!innermost(walk)->start || !g_hash_table_contains(walk->structs, name)))
        g_hash_table_insert(walk->structs, (void *)name, scope.fields);
    return declare(walk, (Type){.fields = scope.fields},
                   follows(walk, scope.start, 2 + named, "const"), token + 1, error);
}

static bool visit(const Walk *walk, Token *token, GError **error)
{
    if (token_nesting(token) < 0)
        return close_scope(walk, token, error);
    if (token_nesting(token) > 0)
        open_scope(walk, token);
    Type type = {.basic = is_basic_type(token->text) ? token->text : NULL,
                 .fields = g_hash_table_lookup(walk->structs, token->text)};
    return (!type.basic && !type.fields) ||
           declare(walk, type, follows(walk, token, 1, "const"), token + 1, error);
}

bool tokens_initialise(GArray *tokens, GString *reset, GError **error)
{
    g_autoptr(GArray) scopes = g_array_new(false, true, sizeof(Scope));
    g_autoptr(GHashTable) structs = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) all_fields = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Walk walk = {.first = token_at(tokens, 0),
                 .scopes = g_array_set_size(scopes, 1),
                 .structs = structs,
                 .all_fields = all_fields,
                 .reset = reset};
    for (Token *token = walk.first; token->text; token++)
        if (!visit(&walk, token, error))
            return false;
    const Token *open = innermost(&walk)->start;
    return !open || token_error(open, error, "this %s is never closed", open->text);
}
