// The API's `export`: records a job, and writes the script into the templates of this folder.
#include "backends/embedded.h"
#include "backends/gles/export/script.h"

#define TEMPLATE(name) "shaders/gles/export/" name ".in"

static void append_printed(GString *text, const char *title, const GPtrArray *list)
{
    g_autofree char *printed = statements_print(list, EXPORT_PASSES, 2);
    if (*printed)
        g_string_append_printf(text, "\n%s\n%s", title, printed);
}

static void describe_arrays(const GlesJob *job, GString *text)
{
    static const char *const roles[] = {"scratch", "input", "table"};
    const Plan *plan = job->base.plan;
    g_string_append(text, "Arrays\n");
    for (ArrayId id = 1; id <= plan->arrays->len; id++) {
        const GlesArray *array = &job->arrays[id];
        g_string_append_printf(text, "  %s: %s, %zu words", export_array_name(plan, id),
                               plan_is_output(plan, id) ? "output" : roles[array->spec->role],
                               array->spec->words);
        if (array->texture)
            g_string_append_printf(text, "; channels %u, planes %u, columns %zu, rows %zu",
                                   array->channels, array->planes, gles_row_pixels(array),
                                   gles_page_rows(array));
        g_string_append_c(text, '\n');
    }
    if (!runs_compute(&job->caps))
        g_string_append(text, embedded_text(TEMPLATE("layout.txt")));
}

static void describe(const Script *script, Export *export)
{
    describe_arrays(script->job, export->passes);
    append_printed(export->passes, "Needs", script->needs);
    append_printed(export->passes, "Setting up", script->create);
    append_printed(export->passes, "Uploading", script->upload);
    append_printed(export->passes, "Steps", script->dispatch);
    append_printed(export->passes, "Reading back, by way of a host array `read`", script->read);

    if (!runs_compute(&script->job->caps))
        g_string_append(export->needs,
                        export->target == EXPORT_WEB ? "- WebGL 2\n" : "- OpenGL ES 3.0\n");
    g_autofree char *needs = statements_print(script->needs, EXPORT_PASSES, 0);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(needs), "\n", -1);
    for (char **line = lines; *line; line++)
        g_string_append_printf(export->needs, "- %s\n", *line);
}

// Leaves out each function that neither the code nor a later function calls. A function is one
// paragraph, and `pattern` finds its name.
static void add_helpers(Export *export, const char *path, const char *setup, const char *passes,
                        const char *pattern, const char *code)
{
    g_autofree char *helpers = g_strjoin("\n", embedded_text(setup), embedded_text(passes), NULL);
    g_auto(GStrv) paragraphs = g_strsplit(helpers, "\n\n", -1);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (size_t i = g_strv_length(paragraphs); i-- > 0;) {
        g_auto(GStrv) parts = g_regex_split_simple(pattern, paragraphs[i], G_REGEX_MULTILINE, 0);
        g_autofree char *call =
            parts[1] ? g_strconcat("(?<!gl\\.)\\b", parts[1], "\\(", NULL) : NULL;
        if (call && !g_regex_match_simple(call, code, 0, 0) &&
            !g_regex_match_simple(call, kept->str, 0, 0))
            continue;
        g_string_prepend(kept, kept->len ? "\n\n" : "");
        g_string_prepend(kept, paragraphs[i]);
    }
    g_string_replace(kept, "\n\n}", "\n}", 0); // the end of a class is a paragraph of its own
    export_add_text(export, path, kept->str);
}

typedef struct {
    char *needs, *create, *upload, *dispatch, *read;
} Code;

static void code_clear(Code *code)
{
    char *parts[] = {code->needs, code->create, code->upload, code->dispatch, code->read};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        g_free(parts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Code, code_clear)

static void write_c(const Script *script, const Code *code, Export *export)
{
    g_autofree char *members = statements_members(script->create);
    g_autofree char *text =
        export_fill(TEMPLATE("kernel.c"), "MEMBERS", members, "NEEDS", code->needs, "CREATE",
                    code->create, "PARAMETERS", export->upload_parameters, "UPLOAD", code->upload,
                    "DISPATCH", code->dispatch, "READ", code->read, NULL);
    export_add_text(export, "kernel.c", text);
    add_helpers(export, "gpu.h", TEMPLATE("gpu_setup.h"), TEMPLATE("gpu_passes.h"),
                "^(?:static|#define) [^(\n]*\\b(\\w+)\\(", text);
    g_string_append(export->usage, embedded_text(TEMPLATE("usage-c.md")));
    export->libraries = "-lEGL -lGLESv2";
    export->packages = "libegl-dev and libgles-dev";
}

// The statements that join the caller's arrays into each of the plan's inputs.
static char *print_sources(const Plan *plan, const Export *export)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (ArrayId id = 1; id <= plan->arrays->len; id++) {
        const PlanArray *whole = plan_array_at(plan, id);
        if (whole->role != ARRAY_INPUT || !g_hash_table_add(done, GUINT_TO_POINTER(whole->input)))
            continue;
        g_string_append_printf(text, "    const %s = gpu.source(given, %zu, [\n",
                               export_input_name(plan, whole->input), whole->words);
        for (unsigned i = 0; i < export->inputs->len; i++) {
            const ExportArray *array = &g_array_index(export->inputs, ExportArray, i);
            if (array->input == whole->input)
                g_string_append_printf(text, "        { name: \"%s\", at: %zu, bytes: %zu },\n",
                                       array->name, array->offset * sizeof(uint32_t), array->bytes);
        }
        g_string_append(text, "    ]);\n");
    }
    return g_string_free(text, false);
}

// What holds the result on the device: one object, or a list of them.
static char *print_holders(const Script *script)
{
    const Plan *plan = script->job->base.plan;
    g_autoptr(GPtrArray) holders = g_ptr_array_new_null_terminated(1, g_free, true);
    for (ArrayId id = 1; id <= plan->arrays->len; id++) {
        const GlesArray *array = &script->job->arrays[id];
        if (!plan_is_output(plan, id))
            continue;
        for (size_t i = 0; i < MAX_FIELDS && array->buffers[i]; i++)
            g_ptr_array_add(holders,
                            g_strdup_printf("{ buffer: k.%s }",
                                            script_object(script, array->buffers[i])->name));
        if (!array->buffers[0])
            g_ptr_array_add(holders,
                            g_strdup_printf("{ ...k.%s, channels: %u, planes: %u, columns: %zu, "
                                            "rows: %zu }",
                                            script_object(script, array->texture)->name,
                                            array->channels, array->planes, gles_row_pixels(array),
                                            gles_page_rows(array)));
    }
    g_autofree char *list = g_strjoinv(", ", (GStrv)holders->pdata);
    return g_strdup_printf(holders->len > 1 ? "[%s]" : "%s", list);
}

static char *print_files(const Export *export)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GList) paths =
        g_list_sort(g_hash_table_get_keys(export->files), (GCompareFunc)strcmp);
    for (const GList *path = paths; path; path = path->next)
        g_string_append_printf(text, "    \"%s\",\n", (char *)path->data);
    return g_string_free(text, false);
}

static void write_web(const Script *script, const Code *code, Export *export)
{
    const Plan *plan = script->job->base.plan;
    g_autoptr(GString) outputs = g_string_new(NULL);
    for (unsigned i = 0; i < export->outputs->len; i++) {
        const ExportArray *array = &g_array_index(export->outputs, ExportArray, i);
        g_string_append_printf(outputs, "        %s: new %s(result.buffer, %zu, %zu),\n",
                               array->name, array->js_type, array->offset * sizeof(uint32_t),
                               array->count);
    }
    g_autofree char *files = print_files(export);
    g_autofree char *sources = print_sources(plan, export);
    g_autofree char *holders = print_holders(script);
    g_autofree char *words = g_strdup_printf("%zu", plan->output_words);
    g_autofree char *text = export_fill(
        TEMPLATE("kernel.js"), "FILES", files, "NEEDS", code->needs, "CREATE", code->create,
        "HOLDERS", holders, "SOURCES", sources, "UPLOAD", code->upload, "DISPATCH", code->dispatch,
        "WORDS", words, "READ", code->read, "OUTPUTS", outputs->str, NULL);
    export_add_text(export, "kernel.js", text);
    add_helpers(export, "gpu.js", TEMPLATE("gpu_setup.js"), TEMPLATE("gpu_passes.js"),
                "^    (?!constructor)(\\w+)\\(.*\\{$", text);
    g_string_append(export->usage, embedded_text(TEMPLATE("usage-web.md")));
}

bool gles_export(Job *job, Export *export, GError **error)
{
    g_auto(Script) script = {0};
    if (!script_record(&script, (GlesJob *)job, export, error))
        return false;
    script_find_needs(&script);
    fold_loops(script.upload);
    fold_loops(script.read);
    for (unsigned i = 0; i < script.dispatch->len; i++)
        fold_loops(statement_at(script.dispatch, i)->body);
    describe(&script, export);
    if (export->target == EXPORT_PASSES)
        return true;

    script_set_uniforms_once(&script);
    fold_loops(script.dispatch);
    g_auto(Code) code = {
        .needs = statements_print(script.needs, export->target, 4),
        .create = statements_print(script.create, export->target, 4),
        .upload = statements_print(script.upload, export->target, 4),
        .dispatch = statements_print(script.dispatch, export->target, 4),
        .read = statements_print(script.read, export->target, 4),
    };
    (export->target == EXPORT_C ? write_c : write_web)(&script, &code, export);
    return true;
}
