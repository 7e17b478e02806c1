// Prints statements as C, as JavaScript or in words.
#include "backends/gles/export/script.h"

enum { COLUMNS = 100, INDENT = 4 };

#define OPERATION_ROW(name, made, words) [OP_##name] = {#name, made, words},
static const struct {
    const char *name, *made, *words;
} operations[] = {OPERATION_TABLE(OPERATION_ROW)};

// By the level of the loop.
static const char counters[MAX_LOOP_DEPTH] = {'i', 'j', 'm'};

static void print_number(const Argument *argument, bool in_words, GString *text)
{
    size_t start = text->len;
    unsigned terms = argument->value != 0;
    if (argument->value)
        g_string_append_printf(text, "%" G_GINT64_FORMAT, (gint64)argument->value);
    for (size_t level = MAX_LOOP_DEPTH; level-- > 0;) {
        int64_t stride = argument->strides[level];
        if (!stride)
            continue;
        g_string_append(text, terms++ ? (stride < 0 ? " - " : " + ") : (stride < 0 ? "-" : ""));
        if (ABS(stride) != 1)
            g_string_append_printf(text, "%" G_GINT64_FORMAT " * ", (gint64)ABS(stride));
        g_string_append_c(text, counters[level]);
    }
    if (argument->shift)
        g_string_append(text, " << ");
    if (argument->shift > 1)
        g_string_append_printf(text, "%u * ", argument->shift);
    if (argument->shift)
        g_string_append_c(text, counters[argument->shift_level]);
    if (terms == 0)
        g_string_append_c(text, '0');
    if (in_words && memchr(text->str + start, ' ', text->len - start))
        g_string_append_c(g_string_insert_c(text, (gssize)start, '('), ')');
}

// Strings are identifiers and paths made of them, so none needs an escape.
static void print_argument(const Argument *argument, ExportTarget language, GString *text)
{
    static const char *const enum_prefixes[] = {[EXPORT_C] = "GL_", "gl.", ""};
    static const char *const object_prefixes[] = {[EXPORT_C] = "k->", "k.", ""};
    if (argument->kind == ARG_NUMBER)
        print_number(argument, language == EXPORT_PASSES, text);
    else if (argument->kind == ARG_ENUM)
        g_string_append_printf(text, "%s%s", enum_prefixes[language], argument->text);
    else if (argument->kind == ARG_OBJECT)
        g_string_append_printf(text, "%s%s", object_prefixes[language], argument->object->name);
    else if (argument->kind == ARG_STRING && language != EXPORT_PASSES)
        g_string_append_printf(text, "\"%s\"", argument->text);
    else
        g_string_append(text, argument->text);
}

static void print_words(const Statement *statement, GString *line)
{
    for (const char *at = operations[statement->op].words; *at; at++) {
        if (*at == '$')
            print_argument(&statement->args[*++at - '0'], EXPORT_PASSES, line);
        else
            g_string_append_c(line, *at);
    }
}

static void print_call(const Statement *statement, ExportTarget language, unsigned indent,
                       GString *line)
{
    const Argument *argument = statement->args;
    if (operations[statement->op].made) {
        print_argument(argument++, language, line);
        g_string_append(line, " = ");
    }
    bool is_c = language == EXPORT_C;
    g_string_append(line, is_c ? "gpu_" : "gpu.");
    for (const char *at = operations[statement->op].name; *at; at++)
        g_string_append_c(line, *at == '_' && !is_c ? g_ascii_toupper(*++at) : *at);
    g_string_append(line, is_c ? "(gpu" : "(");

    size_t line_start = 0;
    for (bool first = !is_c; argument < statement->args + MAX_ARGUMENTS && argument->kind;
         argument++, first = false) {
        size_t space = line->len + 1;
        g_string_append(line, first ? "" : ", ");
        print_argument(argument, language, line);
        if (!first && line->len - line_start + strlen(");") > COLUMNS) {
            g_autofree char *margin = g_strdup_printf("\n%*s", (int)indent + INDENT - 1, "");
            g_string_insert(line, (gssize)space, margin);
            line_start = space + 1;
        }
    }
    g_string_append(line, ");");
}

static void print_list(const GPtrArray *list, ExportTarget language, unsigned indent,
                       GString *text);

static void print_loop(const Statement *loop, ExportTarget language, unsigned indent, GString *text)
{
    char counter = counters[loop->level];
    bool has_braces = language != EXPORT_PASSES &&
                      (loop->body->len > 1 || statement_at(loop->body, 0)->op <= OP_LOOP);
    if (language == EXPORT_PASSES)
        g_string_append_printf(text, "%*sfor %c from 0 to %u:\n", indent, "", counter,
                               loop->turns - 1);
    else
        g_string_append_printf(text, "%*sfor (%s %c = 0; %c < %u; %c++)%s\n", indent, "",
                               language == EXPORT_C ? "long" : "let", counter, counter, loop->turns,
                               counter, has_braces ? " {" : "");
    print_list(loop->body, language, indent + INDENT, text);
    if (has_braces)
        g_string_append_printf(text, "%*s}\n", indent, "");
}

static bool has_steps(const Statement *statement)
{
    return statement->op == OP_STEP ||
           (statement->op == OP_LOOP && has_steps(statement_at(statement->body, 0)));
}

static void print_list(const GPtrArray *list, ExportTarget language, unsigned indent, GString *text)
{
    bool in_words = language == EXPORT_PASSES;
    for (unsigned i = 0; i < list->len; i++) {
        const Statement *statement = statement_at(list, i);
        if (i > 0 && !in_words && has_steps(statement))
            g_string_append_c(text, '\n');
        if (statement->op == OP_LOOP) {
            print_loop(statement, language, indent, text);
        } else if (statement->op == OP_STEP) {
            g_autofree char *mark = in_words ? g_strdup_printf("%u.", i + 1) : g_strdup("//");
            g_string_append_printf(text, "%*s%s %s\n", indent, "", mark, statement->args[0].text);
            print_list(statement->body, language, in_words ? indent + INDENT : indent, text);
        } else if (statement->op != OP_invalidate || language != EXPORT_WEB) { // see gles_bind_page
            g_autoptr(GString) line = g_string_new(NULL);
            g_string_printf(line, "%*s", indent, "");
            if (in_words)
                print_words(statement, line);
            else
                print_call(statement, language, indent, line);
            g_string_append_printf(text, "%s\n", line->str);
        }
    }
}

char *statements_print(const GPtrArray *list, ExportTarget language, unsigned indent)
{
    GString *text = g_string_new(NULL);
    print_list(list, language, indent, text);
    return g_string_free(text, false);
}

char *statements_members(const GPtrArray *list)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < list->len; i++) {
        const Statement *statement = statement_at(list, i);
        const char *type = operations[statement->op].made;
        if (type)
            g_string_append_printf(text, "    %s%s%s;\n", type,
                                   g_str_has_suffix(type, "*") ? "" : " ",
                                   statement->args[0].object->name);
    }
    return g_string_free(text, false);
}
