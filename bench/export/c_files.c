// The parts of an exported C program that are the same on every API.
#include "bench/export/parts.h"

static void add_filled(Export *export, const char *path, char *text)
{
    export_add_text(export, path, text);
    g_free(text);
}

// The suffixes keep a user's names clear of those that C has taken.
static const char *run_parameters(const ExportedCase *exported)
{
    const Export *export = exported->export;
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < export->inputs->len; i++) {
        const ExportArray *array = export_array_at(export->inputs, i);
        g_string_append_printf(text, ",\n                const %s %s_in[%zu]", array->c_type,
                               array->name, array->count);
    }
    for (unsigned i = 0; i < export->outputs->len; i++) {
        const ExportArray *array = export_array_at(export->outputs, i);
        g_string_append_printf(text, ",\n                %s %s_out[%zu]", array->c_type,
                               array->name, array->count);
    }
    return arena_take(exported->arena, g_string_free(text, false));
}

static void append_plain_run(const Export *export, GString *text)
{
    g_string_append(text, "    return kernel_upload(k");
    for (unsigned i = 0; i < export->inputs->len; i++)
        g_string_append_printf(text, ", %s_in", export_array_at(export->inputs, i)->name);
    g_string_append(text, ") && kernel_dispatch(k) && kernel_read(k, result_out);\n");
}

static void append_packed_run(const ExportedCase *exported, GString *text)
{
    const Export *export = exported->export;
    const Case *c = &exported->run->c;
    Shapes shapes = c->op->shapes(&c->problem);
    g_string_append_printf(text,
                           "    // The device takes the inputs as one array of words, and gives "
                           "the outputs as one.\n"
                           "    uint32_t *words = calloc(%zu, sizeof *words);\n"
                           "    if (!words)\n        return false;\n",
                           MAX(shapes_input_words(shapes, c->problem.n) * shapes.inputs,
                               exported->run->plan->output_words));
    for (unsigned i = 0; i < export->inputs->len; i++) {
        const ExportArray *array = export_array_at(export->inputs, i);
        g_string_append_printf(text, "    memcpy(words + %zu, %s_in, %zu);\n", array->offset,
                               array->name, array->bytes);
    }
    g_string_append_printf(
        text, "    bool ok = kernel_upload(k%s) && kernel_dispatch(k) && kernel_read(k, words);\n",
        shapes.inputs ? ", words" : "");
    for (unsigned i = 0; i < export->outputs->len; i++) {
        const ExportArray *array = export_array_at(export->outputs, i);
        g_string_append_printf(text, "    memcpy(%s_out, words + %zu, %zu);\n", array->name,
                               array->offset, array->bytes);
    }
    g_string_append(text, "    free(words);\n    return ok;\n");
}

static void append_run(const ExportedCase *exported)
{
    GBytes *own = g_hash_table_lookup(exported->export->files, "kernel.c");
    g_autoptr(GString) text =
        g_string_new_len(g_bytes_get_data(own, NULL), (gssize)g_bytes_get_size(own));
    g_string_append_printf(text, "\nbool kernel_run(Kernel *k%s)\n{\n", run_parameters(exported));
    if (are_packed(exported))
        append_packed_run(exported, text);
    else
        append_plain_run(exported->export, text);
    g_string_append(text, "}\n");
    export_add_text(exported->export, "kernel.c", text->str);
}

// Gives the rows of the example's table of that name, and adds its arguments to kernel_run.
static const char *list_arrays(const GArray *arrays, const char *table, GString *arguments,
                               Arena *arena)
{
    GString *rows = g_string_new(NULL);
    for (unsigned i = 0; i < arrays->len; i++) {
        const ExportArray *array = export_array_at(arrays, i);
        g_string_append_printf(rows, "\n    {\"%s\", %s, %zu, %zu, NULL},", array->name,
                               (char *)arena_take(arena, g_ascii_strup(type_name(array->type), -1)),
                               array->count, array->bytes);
        g_string_append_printf(arguments, ", %s[%u].data", table, i);
    }
    return arena_take(arena, g_string_free(rows, false));
}

void add_c_files(const ExportedCase *exported)
{
    Export *export = exported->export;
    append_run(exported);
    add_filled(export, "kernel.h",
               export_fill("bench/export/kernel.h.in", "TITLE", exported->title, "RUN_PARAMETERS",
                           run_parameters(exported), "UPLOAD_PARAMETERS", export->upload_parameters,
                           NULL));
    add_filled(export, "Makefile",
               export_fill("bench/export/Makefile.in", "LIBRARIES", export->libraries, NULL));
    g_autoptr(GString) arguments = g_string_new(NULL);
    const char *inputs = list_arrays(export->inputs, "inputs", arguments, exported->arena);
    const char *outputs = list_arrays(export->outputs, "outputs", arguments, exported->arena);
    add_filled(export, "example.c",
               export_fill("bench/export/example.c.in", "INPUTS", inputs, "OUTPUTS", outputs,
                           "ARGUMENTS", arguments->str, NULL));
}
