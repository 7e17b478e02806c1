// Prints a pruned shader. Code keeps its own layout, and what macros wrote is given one.
#include "backends/glsl/clean.h"

#include "backends/glsl/gaps.h"
#include "backends/glsl/intern.h"
#include "backends/glsl/tokens.h"

#include <string.h>

enum { WIDTH = 100 };

typedef struct {
    GString *text;
    const char *title;  // the opening comment that is printed first
    size_t line;        // where the current one starts
    int indent;         // of the line on which the statement starts
    int brackets;       // round and square, that are open
    int braces;         // that were opened on this line, and are open
    GString *constants; // their declarations
    size_t constants_at;
    GHashTable *values; // by the name of a constant
} Printer;

// Where a name or a number ends, with its members, indices and arguments.
static const Token *operand_end(Token *token)
{
    if (!g_ascii_isalnum(*token->text))
        return NULL;
    for (token++; token_is_any(token, ".([") && token[1].text;) {
        token = token_is(token, ".") ? token + 1 : token_find_end(token + 1, "");
        token += token->text != NULL;
    }
    return token;
}

// Whether the brackets at `open`, which a macro put there to be safe, make no difference.
static bool are_needless(Token *open, const Token *before, const Token *close)
{
    if (!token_is(close, ")") || close == open + 1)
        return false;
    bool returns = token_is(before, "return");
    if ((token_is_word(before) && !returns) || token_is(before, "]"))
        return false;
    if ((returns || token_is_any(before, "(,=[")) && token_is_any(close + 1, "),;]"))
        return true;
    return !token_is(before, ")") && operand_end(open + 1) == close && !token_is(close + 1, ".");
}

static void drop_needless_brackets(GArray *tokens)
{
    unsigned kept = 0;
    for (Token *token = token_at(tokens, 0); token->text; token++) {
        Token *close = token->macro && token_is(token, "(") ? token_find_end(token + 1, ",") : NULL;
        if (close && kept > 0 && are_needless(token, token_at(tokens, kept - 1), close)) {
            token[1].gap = token->gap;
            close->gap = NULL;
        } else if (token->gap) {
            *token_at(tokens, kept++) = *token;
        }
    }
    g_array_set_size(tokens, kept);
}

static void end_line(Printer *printer)
{
    GString *text = printer->text;
    while (text->len > printer->line && g_ascii_isspace(text->str[text->len - 1]))
        g_string_truncate(text, text->len - 1);
    bool is_empty = text->len == printer->line;
    if (!is_empty || (text->len > 1 && text->str[text->len - 2] != '\n'))
        g_string_append_c(text, '\n');
    printer->line = text->len;
    printer->braces = 0;
}

// The opening comment at `text`, if there is one there, as a plain comment. The caller frees it.
static char *plain_opening(const char *text)
{
    GString *plain = g_string_new(NULL);
    while (g_str_has_prefix(text, OPENING)) {
        size_t length = strcspn(text += strlen(OPENING), "\n");
        g_string_append_printf(plain, "//%.*s\n", (int)length, text);
        text += length + (text[length] == '\n');
    }
    if (g_str_has_suffix(plain->str, "\n//\n"))
        g_string_truncate(plain, plain->len - strlen("//\n"));
    return g_string_free(plain, false);
}

// Of several opening comments, only the last has any code left.
static const char *print_opening(Printer *printer, const char *gap)
{
    const char *last = NULL;
    for (const char *next; (next = strstr(gap, "\n" OPENING));) {
        last = next + 1;
        for (gap = next; g_str_has_prefix(gap, "\n" OPENING);)
            gap += 1 + strcspn(gap + 1, "\n");
    }
    if (last) {
        g_autofree char *opening = plain_opening(last);
        end_line(printer);
        end_line(printer);
        if (!g_str_equal(opening, printer->title))
            g_string_append(printer->text, opening);
        printer->line = printer->text->len;
    }
    return gap;
}

static bool would_join(char last, char next)
{
    static const char operators[] = "+-*/%<>=!&|^";
    return ((g_ascii_isalnum(last) || last == '_') && (g_ascii_isalnum(next) || next == '_')) ||
           (strchr(operators, last) && strchr(operators, next));
}

static void print_gap(Printer *printer, const Token *token)
{
    GString *text = printer->text;
    if (gap_lines(token->gap) > 0) {
        for (const char *at = print_opening(printer, token->gap); *at; at++)
            *at == '\n' ? end_line(printer) : (void)g_string_append_c(text, *at);
        printer->indent = (int)(text->len - printer->line);
    } else if (token[-1].macro && token_is_any(token - 1, ";}") && !token_is(token, ";") &&
               printer->brackets == 0 && printer->braces <= 0) {
        end_line(printer);
        g_string_append_printf(text, "%*s", printer->indent, "");
    } else if (*token->gap || would_join(text->str[text->len - 1], *token->text)) {
        g_string_append(text, *token->gap ? token->gap : " ");
    }
}

// Breaks a line that is too long, after its last comma or else at its last space.
static void wrap(Printer *printer)
{
    GString *text = printer->text;
    const char *line = text->str + printer->line;
    if (text->len - printer->line <= WIDTH || *line == '#')
        return;
    const char *code = line + strspn(line, " \t");
    const char *comma = g_strrstr(code, ", ");
    const char *space = comma && comma - line > WIDTH / 2 ? comma + 1 : strrchr(code, ' ');
    if (!space)
        return;
    size_t at = (size_t)(space - text->str);
    g_autofree char *indent = g_strdup_printf("\n%*s", printer->indent + 7, "");
    g_string_insert(text, (gssize)at, indent);
    printer->line = at + 1;
}

// A number that was a macro keeps its name, as a constant.
static const char *spelling(Printer *printer, const Token *token)
{
    if (!token->is_whole_body || token->text[strspn(token->text, G_CSET_DIGITS)])
        return token->text;
    if (!g_hash_table_contains(printer->values, token->macro)) {
        g_hash_table_insert(printer->values, (void *)token->macro, (void *)token->text);
        g_string_append_printf(printer->constants, "const int %s = %s;\n", token->macro,
                               token->text);
    }
    bool agrees = g_hash_table_lookup(printer->values, token->macro) == token->text;
    return agrees ? token->macro : token->text;
}

static void print(Printer *printer, Token *first)
{
    const Token *layout_end = first; // a layout takes only literals
    for (Token *token = first; token->text; token++) {
        if (token > first)
            print_gap(printer, token);
        if (token_is(token, "layout") && token_is(token + 1, "("))
            layout_end = token_find_end(token + 2, "");
        g_string_append(printer->text, token < layout_end ? token->text : spelling(printer, token));
        // A long line that has no space is not searched again until it gains one.
        if (*token->gap || printer->text->len - printer->line <= WIDTH + WIDTH / 2)
            wrap(printer);
        *(token_is_any(token, "{}") ? &printer->braces : &printer->brackets) +=
            token_nesting(token);
        if (token == first && *printer->title) {
            g_string_append_printf(printer->text, "\n%s\n", printer->title);
            printer->line = printer->text->len;
        }
        // Constants go after the directives and the precisions, which apply to them.
        bool sets_precision = token - first > 3 && token_is(token - 3, "precision");
        if ((*token->text == '#' || sets_precision) && printer->constants->len == 0)
            printer->constants_at = printer->text->len;
    }
    end_line(printer);
}

static bool mentions(const char *text, const char *name)
{
    for (const char *at = text; (at = strstr(at + 1, name));)
        if (!strchr(G_CSET_A_2_Z "_", at[-1]) && !strchr(G_CSET_A_2_Z "_", at[strlen(name)]))
            return true;
    return false;
}

// Gives the values of the macros that only comments still speak of.
static void explain_macros(const Printer *printer, const char *draft)
{
    static const char directive[] = "\n#define ";
    for (const char *at = draft; (at = strstr(at, directive));) {
        at += strlen(directive);
        int length = (int)strspn(at, G_CSET_A_2_Z "_");
        if (length == 0 || at[length] != ' ')
            continue;
        g_autofree char *name = g_strndup(at, (size_t)length);
        const char *value = at + length + 1;
        int digits = (int)strspn(value, G_CSET_DIGITS);
        if (digits > 0 && !g_hash_table_contains(printer->values, intern(name)) &&
            mentions(printer->text->str, name))
            g_string_append_printf(printer->constants, "// %s is %.*s here.\n", name, digits,
                                   value);
    }
}

char *glsl_clean(const char *draft, const char *kernel)
{
    g_autoptr(GArray) tokens = tokens_preprocess_shader(draft, NULL);
    if (!tokens) // the driver will say why
        return g_strdup(draft);
    tokens_prune(tokens);
    drop_needless_brackets(tokens);

    g_autofree char *title = plain_opening(strstr(draft, kernel) ? kernel : "");
    g_autoptr(GString) constants = g_string_new(NULL);
    g_autoptr(GHashTable) values = g_hash_table_new(NULL, NULL);
    Printer printer = {
        .text = g_string_new(NULL), .title = title, .constants = constants, .values = values};
    print(&printer, token_at(tokens, 0));
    explain_macros(&printer, draft);
    if (constants->len > 0) {
        const char *start = printer.text->str;
        const char *at = start + printer.constants_at;
        at += strspn(at, "\n");
        g_string_prepend(constants, at[-2] == '\n' ? "" : "\n");
        g_string_insert(printer.text, at - start, g_string_append_c(constants, '\n')->str);
    }
    return g_string_free(printer.text, false);
}
