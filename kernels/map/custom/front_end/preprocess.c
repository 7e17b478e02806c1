// GLSL ES 3.00's preprocessor. Run here, it keeps the user's macros from the wrappers' and from the
// drivers', and shows the later stages what a macro hides.
#include "kernels/map/custom/front_end/tokens.h"

enum { MAX_EXPANDED_TOKENS = 1 << 21, MAX_ARGUMENT_DEPTH = 256 };

static const char predefined[] = "#define GL_ES 1\n#define GL_FRAGMENT_PRECISION_HIGH 1\n"
                                 "#define __VERSION__ 300\n#define __FILE__ 0\n"
                                 "#define __LINE__ __LINE__\n";

// Both lists lie in the text's own tokens. The parameters have commas between them.
typedef struct {
    const Token *parameters; // NULL if it takes no brackets
    unsigned parameter_count;
    const Token *body, *end;
    bool expanding;
} Macro;

// A token on its way through expansion, or a mark where a macro's body ends.
typedef struct {
    Token token;
    bool final; // it was met inside its own macro, and is never expanded
    Macro *ends;
} Item;

typedef struct {
    const Token *start;
    bool active, taken, has_else;
} Condition;

typedef struct {
    GHashTable *macros; // by interned name
    GArray *conditions;
    size_t expanded;
    unsigned depth;
} Preprocessor;

static GArray *items_new(void)
{
    return g_array_new(false, false, sizeof(Item));
}

static void push_reversed(GArray *stack, const GArray *items)
{
    for (unsigned i = items->len; i-- > 0;)
        g_array_append_val(stack, g_array_index(items, Item, i));
}

// The next token, or NULL. Macros whose bodies end before it may expand again.
static const Item *peek(GArray *stack)
{
    for (; stack->len > 0; g_array_set_size(stack, stack->len - 1)) {
        const Item *top = &g_array_index(stack, Item, stack->len - 1);
        if (!top->ends)
            return top;
        top->ends->expanding = false;
    }
    return NULL;
}

static bool pop(GArray *stack, Item *item)
{
    const Item *top = peek(stack);
    if (top) {
        *item = *top;
        g_array_set_size(stack, stack->len - 1);
    }
    return top != NULL;
}

static bool read_arguments(GArray *stack, const Token *name, const Macro *macro,
                           GPtrArray *arguments, GError **error)
{
    GArray *argument = NULL;
    Item item;
    for (unsigned depth = 0; pop(stack, &item);) {
        depth -= token_is(&item.token, ")");
        if (argument && depth == 0)
            return (arguments->len == MAX(macro->parameter_count, 1) &&
                    (macro->parameter_count > 0 || argument->len == 0)) ||
                   token_error(name, error, "the macro %s takes %u arguments", name->text,
                               macro->parameter_count);
        if (!argument || (depth == 1 && token_is(&item.token, ",")))
            g_ptr_array_add(arguments, argument = items_new());
        else
            g_array_append_val(argument, item);
        depth += token_is(&item.token, "(");
    }
    return token_error(name, error, "the arguments of the macro %s are never closed", name->text);
}

static bool expand(Preprocessor *pp, const GArray *items, GArray *output, GError **error);

// Puts the macro's body on the stack, in place of its arguments.
static bool substitute(Preprocessor *pp, const Token *name, Macro *macro, GArray *stack,
                       GError **error)
{
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GArray) body = items_new();
    if (macro->parameters && !read_arguments(stack, name, macro, arguments, error))
        return false;
    for (const Token *token = macro->body; token < macro->end; token++) {
        size_t k = 0;
        while (k < macro->parameter_count && macro->parameters[2 * k].text != token->text)
            k++;
        if (k == macro->parameter_count)
            g_array_append_vals(body, &(Item){.token = *token}, 1);
        else if (!expand(pp, arguments->pdata[k], body, error))
            return false;
    }
    for (unsigned i = 0; i < body->len; i++)
        g_array_index(body, Item, i).token.line = name->line;
    macro->expanding = true;
    g_array_append_vals(stack, &(Item){.ends = macro}, 1);
    push_reversed(stack, body);
    return true;
}

static bool expand(Preprocessor *pp, const GArray *items, GArray *output, GError **error)
{
    g_autoptr(GArray) stack = items_new();
    push_reversed(stack, items);
    pp->depth++;
    for (Item item; pop(stack, &item);) {
        if (++pp->expanded > MAX_EXPANDED_TOKENS || pp->depth > MAX_ARGUMENT_DEPTH)
            return token_error(&item.token, error, "macros expand too far here");
        if (token_is(&item.token, "__LINE__")) {
            g_autofree char *line = g_strdup_printf("%u", item.token.line);
            item.token.text = g_intern_string(line);
        }
        Macro *macro = g_hash_table_lookup(pp->macros, item.token.text);
        item.final |= macro && macro->expanding;
        const Item *next = macro && macro->parameters ? peek(stack) : NULL;
        if (!macro || item.final || (macro->parameters && !(next && token_is(&next->token, "("))))
            g_array_append_val(output, item);
        else if (!substitute(pp, &item.token, macro, stack, error))
            return false;
    }
    pp->depth--;
    return true;
}

// Moves `items` to `output`, expanded.
static bool flush(Preprocessor *pp, GArray *items, GArray *output, GError **error)
{
    g_autoptr(GArray) expanded = items_new();
    if (!expand(pp, items, expanded, error))
        return false;
    for (unsigned i = 0; i < expanded->len; i++)
        g_array_append_val(output, g_array_index(expanded, Item, i).token);
    g_array_set_size(items, 0);
    return true;
}

static bool same_body(const Macro *a, const Macro *b)
{
    bool same = a->end - a->body == b->end - b->body && a->parameter_count == b->parameter_count;
    for (ptrdiff_t i = 0; same && i < a->end - a->body; i++)
        same = a->body[i].text == b->body[i].text;
    return same;
}

static bool define(Preprocessor *pp, const Token *name, const Token *end, GError **error)
{
    Macro macro = {.body = name + 1, .end = end};
    if (macro.body < end && token_is(macro.body, "(") && macro.body->start == name->end) {
        const Token *token = macro.parameters = macro.body + 1;
        while (token < end && token_is_word(token)) {
            macro.parameter_count++;
            if (!token_is(++token, ",") || !token_is_word(token + 1))
                break;
            token++;
        }
        if (token >= end || !token_is(token, ")"))
            return token_error(name, error, "the parameters of the macro %s are malformed",
                               name->text);
        macro.body = token + 1;
    }
    const Macro *known = g_hash_table_lookup(pp->macros, name->text);
    if (known && !same_body(known, &macro))
        return token_error(name, error, "the macro %s is defined already", name->text);
    g_hash_table_insert(pp->macros, (void *)name->text, g_memdup2(&macro, sizeof macro));
    return true;
}

static bool has_name(const Token *directive, const Token *end, GError **error)
{
    return (directive + 1 < end && token_is_word(directive + 1)) ||
           token_error(directive, error, "#%s needs a name", directive->text);
}

static bool evaluate_condition(Preprocessor *pp, const Token *directive, const Token *end,
                               bool *value, GError **error)
{
    if (token_is(directive, "ifdef") || token_is(directive, "ifndef")) {
        *value =
            !g_hash_table_contains(pp->macros, directive[1].text) == token_is(directive, "ifndef");
        return has_name(directive, end, error);
    }
    g_autoptr(GArray) items = items_new();
    for (const Token *token = directive + 1; token < end; token++) {
        Item item = {.token = *token};
        bool bracketed = token + 3 < end && token_is(token + 1, "(") && token_is(token + 3, ")");
        if (token_is(token, "defined") && token + 1 < end) {
            const Token *name = token + 1 + bracketed;
            item.token.text = g_hash_table_contains(pp->macros, name->text) ? "1" : "0";
            token = name + bracketed;
        }
        g_array_append_val(items, item);
    }
    g_autoptr(GArray) expression = tokens_new();
    return flush(pp, items, expression, error) &&
           tokens_evaluate(directive, expression, value, error);
}

static Condition *innermost(const Preprocessor *pp)
{
    return &g_array_index(pp->conditions, Condition, pp->conditions->len - 1);
}

static bool run_conditional(Preprocessor *pp, const Token *directive, const Token *end,
                            GError **error)
{
    if (g_str_has_prefix(directive->text, "if")) {
        Condition opened = {.start = directive, .taken = !innermost(pp)->active};
        g_array_append_val(pp->conditions, opened);
    }
    Condition *condition = innermost(pp);
    bool closes = token_is(directive, "endif");
    if (!condition->start || (condition->has_else && !closes))
        return token_error(directive, error, "#%s has no #if", directive->text);
    if (closes) {
        g_array_set_size(pp->conditions, pp->conditions->len - 1);
        return true;
    }
    condition->has_else = token_is(directive, "else");
    condition->active = !condition->taken;
    if (condition->active && !condition->has_else &&
        !evaluate_condition(pp, directive, end, &condition->active, error))
        return false;
    condition->taken |= condition->active;
    return true;
}

static bool run_directive(Preprocessor *pp, const Token *directive, const Token *end,
                          GError **error)
{
    static const char *const branches[] = {"if", "ifdef", "ifndef", "elif", "else", "endif", NULL};
    if (g_strv_contains(branches, directive->text))
        return run_conditional(pp, directive, end, error);
    // Messages give the file's own lines, and a pragma would reach only some compilers.
    if (!innermost(pp)->active || token_is(directive, "line") || token_is(directive, "pragma"))
        return true;
    if (token_is(directive, "define"))
        return has_name(directive, end, error) && define(pp, directive + 1, end, error);
    if (token_is(directive, "undef")) {
        g_hash_table_remove(pp->macros, directive[1].text);
        return has_name(directive, end, error);
    }
    if (!token_is(directive, "error"))
        return token_error(directive, error,
                           "a kernel takes no #%s: it is one file of plain GLSL ES 3.00",
                           directive->text);
    g_autoptr(GString) message = g_string_new("#");
    tokens_print(directive, end, message);
    return token_error(directive, error, "%s", g_strdelimit(message->str, "\n", ' '));
}

static bool run_lines(Preprocessor *pp, const GArray *tokens, GArray *output, GError **error)
{
    g_autoptr(GArray) items = items_new();
    for (const Token *token = token_at(tokens, 0); token->text;) {
        const Token *end = token + 1;
        while (end->text && !end->starts_line)
            end++;
        bool is_directive = token_is(token, "#");
        if (is_directive && token + 1 < end &&
            !(flush(pp, items, output, error) && run_directive(pp, token + 1, end, error)))
            return false;
        for (; !is_directive && innermost(pp)->active && token < end; token++)
            g_array_append_vals(items, &(Item){.token = *token}, 1);
        token = end;
    }
    const Token *open = innermost(pp)->start;
    return open ? token_error(open, error, "#%s has no #endif", open->text)
                : flush(pp, items, output, error);
}

GArray *tokens_preprocess(const GArray *tokens, GError **error)
{
    g_autoptr(GHashTable) macros = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GArray) conditions = g_array_new(false, false, sizeof(Condition));
    g_array_append_vals(conditions, &(Condition){.active = true}, 1);
    Preprocessor pp = {.macros = macros, .conditions = conditions};
    g_autoptr(GArray) prelude = tokens_read(predefined, NULL);
    g_autoptr(GArray) output = tokens_new();
    return run_lines(&pp, prelude, output, error) && run_lines(&pp, tokens, output, error)
               ? g_steal_pointer(&output)
               : NULL;
}
