#include "bench/execute/dump.h"

#include "backends/passes.h"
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

bool dump_plan(const CaseRun *run, const char *folder, GError **error)
{
    g_autofree char *own = case_folder(run, folder);
    if (g_mkdir_with_parents(own, 0777) != 0)
        return usage_error(error, "cannot make %s: %s", own, g_strerror(errno));

    g_autofree char *id = case_id(&run->c);
    g_autoptr(Export) export = export_new(EXPORT_PASSES);
    g_string_printf(export->passes, "%s\n%s, %s\n%s: %s\n\n", id, run->device->info.name,
                    run->device->info.driver, run->choice.variant->name,
                    run->choice.variant->description);
    if (!run->job || !run->device->api->export)
        export_passes(export, run->plan, run->job, NULL);
    else if (!run->device->api->export(run->job, export, error))
        return false;
    export_add_text(export, "passes.txt", export->passes->str);
    return export_save(export, own, error) &&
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
