#include "bench/cases/case_id.h"

#include "backends/glsl/intern.h"
#include "bench/cases/parameters.h"
#include "bench/errors.h"
#include "reports/model/text.h"

enum { FILE_HASH_DIGITS = 12 };

// What follows the size in an id: each parameter that is not the default, and any file's hash.
static Properties *qualifiers_of(const Case *c, Arena *arena)
{
    Properties *qualifiers = arena_list(arena);
    for (const Parameter *parameter = parameters; parameter->name; parameter++) {
        char *text = parameter_spell(parameter, c, FOR_ID);
        if (text)
            properties_add(qualifiers, arena,
                           (Property){.name = parameter->name, .text = arena_take(arena, text)});
    }
    if (c->file_hash)
        properties_add(
            qualifiers, arena,
            (Property){.name = "file",
                       .text = arena_printf(arena, "%.*s", FILE_HASH_DIGITS, c->file_hash)});
    return qualifiers;
}

static char *path_of(const Case *c, bool with_size)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s/%s/%s/%s/%s", c->op->workload, c->op->name, backend_names[c->backend],
                    c->variant, type_name(c->problem.type));
    if (with_size)
        g_string_append_printf(text, "/%zu", c->problem.n);
    g_autoptr(Arena) arena = arena_new();
    const Properties *qualifiers = qualifiers_of(c, arena);
    for (unsigned i = 0; i < qualifiers->len; i++) {
        const Property *qualifier = qualifiers->pdata[i];
        g_string_append_printf(text, "/%s=%s", qualifier->name, qualifier->text);
    }
    return g_string_free(text, false);
}

char *case_id(const Case *c)
{
    return path_of(c, true);
}

char *case_series(const Case *c)
{
    return path_of(c, false);
}

char *case_options(const Case *c)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "--workload %s --op %s --backend %s --variant %s --type %s",
                    c->op->workload, c->op->name, backend_names[c->backend], c->variant,
                    type_name(c->problem.type));
    for (GStrv word = c->kernel ? c->kernel->words : NULL; word && *word; word++)
        append_word(text, *word);
    if (c->kernel ? kernel_sweeps(c->problem.kernel) : !c->file_hash)
        g_string_append_printf(text, " --size %zu", c->problem.n);
    for (size_t i = 0; i < MAX_INPUTS; i++) {
        append_option(text, "--input", c->files[i]);
        append_option(text, "--columns", c->columns[i]);
    }
    for (const Parameter *parameter = parameters; parameter->name; parameter++) {
        g_autofree char *value = parameter_spell(parameter, c, FOR_COMMAND);
        if (value)
            g_string_append_printf(text, " --%s=%s", parameter->name, value);
    }
    return g_string_free(text, false);
}

CaseKey case_key(const Case *c, Arena *arena)
{
    CaseKey key = {
        .id = arena_take(arena, case_id(c)),
        .series = arena_take(arena, case_series(c)),
        .workload = c->op->workload,
        .op = c->op->name,
        .backend = c->backend,
        .variant = c->variant,
        .type = type_name(c->problem.type),
        .n = c->problem.n,
        .parameters = arena_list(arena),
        .qualifiers = qualifiers_of(c, arena),
    };
    GPtrArray *files = arena_list(arena);
    GPtrArray *columns = arena_list(arena);
    for (size_t i = 0; i < MAX_INPUTS && c->files[i]; i++) {
        g_ptr_array_add(files, (char *)c->files[i]);
        g_ptr_array_add(columns, (char *)(c->columns[i] ? c->columns[i] : ""));
    }
    if (files->len > 0)
        properties_add(key.parameters, arena, (Property){.name = "files", .texts = files});
    if (case_has_columns(c))
        properties_add(key.parameters, arena, (Property){.name = "columns", .texts = columns});
    if (c->kernel)
        properties_add(key.parameters, arena,
                       (Property){.name = "kernel", .text = c->problem.kernel->passes->path});
    parameters_store(c, key.parameters, arena);
    return key;
}

bool case_from_key(const CaseKey *key, Case *c, GError **error)
{
    const Op *op = op_find(key->workload, key->op);
    if (!op || key->n > MAX_ELEMENTS)
        return usage_error(error, "this build has no case %s", key->id);
    if (!g_str_equal(key->variant, "tuned") && !variant_find(op, key->backend, key->variant))
        return usage_error(error, "this build has no variant %s", key->variant);
    *c = case_new(op);
    c->backend = key->backend;
    c->variant = intern(key->variant);
    c->problem.n = (size_t)key->n;
    const GPtrArray *columns = properties_find(key->parameters, "columns")->texts;
    for (unsigned i = 0; columns && i < MIN(columns->len, MAX_INPUTS); i++)
        c->columns[i] = *(char *)columns->pdata[i] ? intern(columns->pdata[i]) : NULL;
    return parse_name("type", key->type, type_names, &c->problem.type, error) &&
           parameters_restore(key->parameters, c, error);
}
