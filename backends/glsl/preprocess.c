// GLSL's preprocessor, which also keeps the comments that still have code to go with.
#include "backends/glsl/gaps.h"
#include "backends/glsl/intern.h"
#include "backends/glsl/tokens.h"

enum { MAX_EXPANDED_TOKENS = 1 << 21, MAX_ARGUMENT_DEPTH = 256 };

static const char predefined[] = "#define GL_ES 1\n#define GL_FRAGMENT_PRECISION_HIGH 1\n"
                                 "#define __VERSION__ 300\n#define __FILE__ 0\n"
                                 "#define __LINE__ __LINE__\n";

// Both lists lie in the text's own tokens. The parameters have commas between them.
typedef struct Macro {
    const Token *parameters; // NULL if it takes no brackets
    unsigned parameter_count;
    const Token *body, *end;
    bool expanding;
} Macro;

typedef struct {
    const Token *start;
    bool active, taken, has_else;
} Condition;

typedef struct {
    GHashTable *macros; // by interned name
    GArray *conditions;
    size_t expanded;
    unsigned depth;
    bool is_whole_shader;
    GString *gap; // what the directives since the last token had before them
} Preprocessor;

static void push_reversed(GArray *stack, const GArray *tokens)
{
    for (unsigned i = tokens->len; i-- > 0;)
        g_array_append_val(stack, *token_at(tokens, i));
}

// The next token, or NULL. Macros whose bodies end before it may expand again.
static const Token *peek(GArray *stack)
{
    for (; stack->len > 0; g_array_set_size(stack, stack->len - 1)) {
        const Token *top = token_at(stack, stack->len - 1);
        if (!top->ends)
            return top;
        top->ends->expanding = false;
    }
    return NULL;
}

static bool pop(GArray *stack, Token *item)
{
    const Token *top = peek(stack);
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
    Token item;
    for (unsigned depth = 0; pop(stack, &item);) {
        depth -= token_is(&item, ")");
        if (argument && depth == 0)
            return (arguments->len == MAX(macro->parameter_count, 1) &&
                    (macro->parameter_count > 0 || argument->len == 0)) ||
                   token_error(name, error, "the macro %s takes %u arguments", name->text,
                               macro->parameter_count);
        if (!argument || (depth == 1 && token_is(&item, ",")))
            g_ptr_array_add(arguments, argument = tokens_new());
        else
            g_array_append_val(argument, item);
        depth += token_is(&item, "(");
    }
    return token_error(name, error, "the arguments of the macro %s are never closed", name->text);
}

static bool expand(Preprocessor *pp, const GArray *tokens, GArray *output, GError **error);

// Puts the macro's body on the stack, in place of its arguments.
static bool substitute(Preprocessor *pp, const Token *name, Macro *macro, GArray *stack,
                       GError **error)
{
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GArray) body = tokens_new();
    if (macro->parameters && !read_arguments(stack, name, macro, arguments, error))
        return false;
    for (const Token *token = macro->body; token < macro->end; token++) {
        size_t k = 0;
        while (macro->parameters && k < macro->parameter_count &&
               macro->parameters[2 * k].text != token->text)
            k++;
        unsigned first = body->len;
        if (k == macro->parameter_count) {
            g_array_append_val(body, *token);
            token_at(body, first)->macro = name->text;
            token_at(body, first)->is_whole_body =
                !macro->parameters && macro->end - macro->body == 1;
        } else if (!expand(pp, arguments->pdata[k], body, error)) {
            return false;
        }
        if (first < body->len)
            token_at(body, first)->gap = first == 0 ? name->gap : *token->gap ? " " : "";
    }
    // What follows an empty macro starts the line in its place.
    if (body->len == 0 && peek(stack) && gap_lines(peek(stack)->gap) == 0)
        token_at(stack, stack->len - 1)->gap = name->gap;
    for (unsigned i = 0; i < body->len; i++)
        token_at(body, i)->line = name->line;
    macro->expanding = true;
    g_array_append_vals(stack, &(Token){.ends = macro}, 1);
    push_reversed(stack, body);
    return true;
}

// Appends `tokens` to `output`, expanded.
static bool expand(Preprocessor *pp, const GArray *tokens, GArray *output, GError **error)
{
    g_autoptr(GArray) stack = tokens_new();
    push_reversed(stack, tokens);
    pp->depth++;
    for (Token item; pop(stack, &item);) {
        if (++pp->expanded > MAX_EXPANDED_TOKENS || pp->depth > MAX_ARGUMENT_DEPTH)
            return token_error(&item, error, "macros expand too far here");
        if (token_is(&item, "__LINE__")) {
            g_autofree char *line = g_strdup_printf("%u", item.line);
            item.text = intern(line);
        }
        Macro *macro = g_hash_table_lookup(pp->macros, item.text);
        item.final |= macro && macro->expanding;
        const Token *next = macro && macro->parameters ? peek(stack) : NULL;
        if (!macro || item.final || (macro->parameters && !(next && token_is(next, "("))))
            g_array_append_val(output, item);
        else if (!substitute(pp, &item, macro, stack, error))
            return false;
    }
    pp->depth--;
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
    g_autoptr(GArray) tokens = tokens_new();
    for (const Token *token = directive + 1; token < end; token++) {
        Token item = *token;
        bool bracketed = token + 3 < end && token_is(token + 1, "(") && token_is(token + 3, ")");
        if (token_is(token, "defined") && token + 1 < end) {
            const Token *name = token + 1 + bracketed;
            item.text = g_hash_table_contains(pp->macros, name->text) ? "1" : "0";
            token = name + bracketed;
        }
        g_array_append_val(tokens, item);
    }
    g_autoptr(GArray) expression = tokens_new();
    return expand(pp, tokens, expression, error) &&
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
        if (!condition->taken)
            gap_drop_last_comment(pp->gap);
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

static void pass_on(Preprocessor *pp, const Token *directive, const Token *end, GArray *output)
{
    g_autoptr(GString) line = g_string_new("#");
    tokens_print(directive, end, line);
    if (token_is(directive, "version") && token_is(end - 1, "es"))
        g_hash_table_insert(pp->macros, (void *)intern("GL_ES"), g_new0(Macro, 1));
    g_array_append_vals(output, &(Token){.text = intern(line->str), .gap = "\n"}, 1);
}

static bool run_directive(Preprocessor *pp, const Token *directive, const Token *end,
                          GArray *output, GError **error)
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
    if (pp->is_whole_shader && !token_is(directive, "error")) {
        pass_on(pp, directive, end, output);
        return true;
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
    g_autoptr(GArray) pending = tokens_new(); // since the last directive
    g_string_truncate(pp->gap, 0);
    for (const Token *token = token_at(tokens, 0), *end; token->text; token = end) {
        end = token + 1;
        while (end->text && !end->starts_line)
            end++;
        if (innermost(pp)->active)
            gap_join(pp->gap, token->gap);
        if (!token_is(token, "#")) {
            if (!innermost(pp)->active)
                continue;
            g_array_append_vals(pending, token, (unsigned)(end - token));
            token_at(pending, pending->len - (size_t)(end - token))->gap = intern(pp->gap->str);
            g_string_truncate(pp->gap, 0);
        } else if (token + 1 < end) {
            if (!expand(pp, pending, output, error) ||
                !run_directive(pp, token + 1, end, output, error))
                return false;
            g_array_set_size(pending, 0);
        }
    }
    const Token *open = innermost(pp)->start;
    return open ? token_error(open, error, "#%s has no #endif", open->text)
                : expand(pp, pending, output, error);
}

static GArray *preprocess(const char *text, bool is_whole_shader, GError **error)
{
    g_autoptr(GArray) tokens = tokens_read(text, error);
    g_autoptr(GHashTable) macros = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GArray) conditions = g_array_new(false, false, sizeof(Condition));
    g_array_append_vals(conditions, &(Condition){.active = true}, 1);
    g_autoptr(GString) gap = g_string_new(NULL);
    Preprocessor pp = {
        .macros = macros, .conditions = conditions, .is_whole_shader = is_whole_shader, .gap = gap};
    g_autoptr(GArray) prelude = tokens_read(is_whole_shader ? "" : predefined, NULL);
    g_autoptr(GArray) output = tokens_new();
    return tokens && run_lines(&pp, prelude, output, error) && run_lines(&pp, tokens, output, error)
               ? g_steal_pointer(&output)
               : NULL;
}

GArray *tokens_preprocess(const char *text, GError **error)
{
    return preprocess(text, false, error);
}

GArray *tokens_preprocess_shader(const char *text, GError **error)
{
    return preprocess(text, true, error);
}
