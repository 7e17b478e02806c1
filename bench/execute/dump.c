#include "bench/execute/dump.h"

#include "bench/cases/case_id.h"
#include "bench/errors.h"
#include "bench/execute/kernel_dump.h"
#include "bench/input/arrays/array_file.h"

#include <errno.h>

static char *case_folder(const CaseRun *run, const char *folder)
{
    g_autofree char *id = case_id(&run->c);
    return g_build_filename(folder, id, NULL);
}

static bool save_array(const char *folder, const char *name, ElementType type,
                       const uint32_t *words, size_t rows, size_t columns, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    const size_t shape[] = {rows, columns};
    return npy_save(path, type, words, rows ? shape : shape + 1, rows ? 2 : 1, error);
}

static bool save_inputs(const char *folder, const Dataset *dataset, GError **error)
{
    const Problem *problem = &dataset->source.problem;
    Shapes shapes = dataset->source.op->shapes(problem);
    if (problem->kernel)
        return kernel_dump_inputs(problem, dataset->inputs.words[0], folder, error);
    size_t words = shapes_input_words(shapes, problem->n);
    bool pairs = shapes.element_words > 1;
    size_t rows = op_maps_grid(dataset->source.op) ? shapes.output_rows : 0;
    rows = pairs ? problem->n : rows;
    bool saved = true;
    for (unsigned i = 0; saved && i < shapes.inputs; i++)
        saved = save_array(folder, i ? "input1.npy" : "input0.npy", problem->type,
                           dataset->inputs.words[i], rows, words / MAX(rows, 1), error);
    return saved;
}

static void describe_arrays(const CaseRun *run, GString *text)
{
    static const char *const roles[] = {"scratch", "input", "table"};
    static const char *const formats[][2] = {{"R32UI", "RGBA32UI"},
                                             {"R32F", "RGBA32F"},
                                             {"R16F", "RGBA16F"},
                                             {"R8", "RGBA8"},
                                             {"RGBA8, a word a texel"}};
    const Plan *plan = run->plan;
    for (ArrayId id = 1; id <= plan->arrays->len; id++) {
        const PlanArray *array = plan_array_at(plan, id);
        g_string_append_printf(text, "  %s#%u: %s, %zu words", array->name, id,
                               id == plan->output ? "output" : roles[array->role], array->words);
        if (backend_api(run->c.backend) == API_GLES)
            g_string_append_printf(text, ", %s, %u to an invocation",
                                   formats[array->format][array->group > 1], array->group);
        g_string_append_c(text, '\n');
    }
}

static void describe_symbols(const char *title, const Symbol *symbols, GString *text)
{
    for (const Symbol *symbol = symbols; symbol->name; symbol++)
        g_string_append_printf(text, "%s %s=%u%s", symbol == symbols ? title : "", symbol->name,
                               symbol->value, symbol[1].name ? "" : "\n");
}

static void describe_step(const Plan *plan, const Step *step, GString *text)
{
    static const char *const blends[] = {"off", "GL_FUNC_ADD, GL_ONE, GL_ONE", "GL_MAX"};
    static const char *const views[] = {"", " as rgba32ui texels", " as an r32ui image",
                                        " as an rgba32ui image"};
    if (step->shader)
        g_string_append_printf(text, "    %zu %s\n", step->extent,
                               step->kind == STEP_COMPUTE ? "workgroups" : "invocations");
    if (step->target)
        g_string_append_printf(text, "    writes %s#%u, blending %s\n",
                               plan_array_at(plan, step->target)->name, step->target,
                               blends[step->blend]);
    for (size_t i = 0; i < MAX_BINDINGS && step->bindings[i].array; i++) {
        const Binding *binding = &step->bindings[i];
        g_string_append_printf(text, "    binding %zu: %s#%u%s", i,
                               plan_array_at(plan, binding->array)->name, binding->array,
                               views[binding->view]);
        if (binding->words)
            g_string_append_printf(text, ", %zu words from %zu", binding->words, binding->offset);
        g_string_append_c(text, '\n');
    }
    describe_symbols("    defines", step->defines, text);
    describe_symbols("    uniforms", step->constants, text);
}

// Saves each distinct shader once, named for the first step that uses it.
static bool save_shaders(const CaseRun *run, size_t step, const char *folder, GHashTable *saved,
                         GString *text, GError **error)
{
    g_autoptr(GHashTable) files = case_run_shader_files(run, step);
    GHashTableIter iterator;
    void *extension = NULL;
    void *bytes = NULL;
    for (g_hash_table_iter_init(&iterator, files);
         g_hash_table_iter_next(&iterator, &extension, &bytes);) {
        char *name = g_hash_table_lookup(saved, bytes);
        if (!name) {
            name = g_strdup_printf("step%zu.%s", step + 1, (char *)extension);
            g_hash_table_insert(saved, g_bytes_ref(bytes), name);
            g_autofree char *path = g_build_filename(folder, name, NULL);
            if (!g_file_set_contents(path, g_bytes_get_data(bytes, NULL),
                                     (gssize)g_bytes_get_size(bytes), error))
                return false;
        }
        g_string_append_printf(text, "    file %s\n", name);
    }
    return true;
}

bool dump_plan(const CaseRun *run, const char *folder, GError **error)
{
    g_autofree char *own = case_folder(run, folder);
    if (g_mkdir_with_parents(own, 0777) != 0)
        return usage_error(error, "cannot make %s: %s", own, g_strerror(errno));

    const Plan *plan = run->plan;
    g_autofree char *id = case_id(&run->c);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s\n%s, %s\n%s: %s\n\nArrays\n", id, run->device->info.name,
                    run->device->info.driver, run->choice.variant->name,
                    run->choice.variant->description);
    describe_arrays(run, text);

    g_autoptr(GHashTable) saved =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
    g_string_append(text, "\nSteps\n");
    for (size_t i = 0; i < plan->steps->len; i++) {
        const Step *step = plan_step_at(plan, i);
        g_string_append_printf(text, "  %zu. %s %s\n", i + 1, step_kind_name(step->kind),
                               step->shader ? step->shader : "");
        describe_step(plan, step, text);
        if (step->shader && run->job && !save_shaders(run, i, own, saved, text, error))
            return false;
    }
    g_autofree char *path = g_build_filename(own, "passes.txt", NULL);
    return g_file_set_contents(path, text->str, -1, error) &&
           (!run->dataset || save_inputs(own, run->dataset, error));
}

bool dump_output(const CaseRun *run, const char *folder, GError **error)
{
    const Dataset *dataset = run->checked;
    g_autofree char *own = case_folder(run, folder);
    if (run->c.problem.kernel)
        return kernel_dump_outputs(&run->c.problem, run->output, own, error);
    Shapes shapes = run->c.op->shapes(&run->c.problem);
    g_autofree uint32_t *expected = reference_words(&dataset->reference);
    return (dataset == run->dataset || save_inputs(own, dataset, error)) &&
           save_array(own, "output.npy", shapes.output_type, run->output, shapes.output_rows,
                      shapes.output_columns, error) &&
           save_array(own, "reference.npy", shapes.output_type, expected, shapes.output_rows,
                      shapes.output_columns, error);
}
