#include "bench/cases/case_id.h"
#include "bench/export/parts.h"
#include "reports/model/text.h"

// For a reader who has not got the manual.
static const char *result_of(const Op *op)
{
    static const struct {
        const Op *op;
        const char *result;
    } results[] = {
        {&map_axpy_op, "3·x[i] + y[i]"},
        {&map_copy_op, "a copy of the values"},
        {&map_transfer_op, "a copy of the values"},
        {&map_primes_op, "1 for each prime, and 0 for any other number"},
        {&map_life_op, "the grid after the steps of Conway's rule; any word but 0 is alive"},
        {&reduce_sum_op, "the sum of the values"},
        {&reduce_min_op, "the least of the values"},
        {&reduce_max_op, "the greatest of the values"},
        {&reduce_pi_op, "how many darts land in a quarter circle; the input is their seed"},
        {&scan_inclusive_op, "the sum of the values up to and with each"},
        {&scan_exclusive_op, "the sum of the values before each"},
        {&scan_compact_op, "the odd integers, or the floats above zero, in order, and then zeros"},
        {&histogram_count_op, "the count in each bin, of the values or of the pixels' luma"},
        {&histogram_channels_op, "the count in each bin: a row each for red, green, blue and luma"},
        {&splat_nearest_op, "the count of points (x, y) in each cell of the grid"},
        {&splat_bilinear_op, "a grid on which each point (x, y) shares 256 among four cells"},
        {&splat_heatmap_op, "a grid on which each point (x, y, weight) adds a Gaussian"},
        {&splat_particles_op, "the grid after the steps, each of which fades it, and moves and "
                              "splats the points (x, y)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++)
        if (results[i].op == op)
            return results[i].result;
    return "the kernel's outputs";
}

static const char *describe_result(const ExportedCase *exported)
{
    const Case *c = &exported->run->c;
    Shapes shapes = c->op->shapes(&c->problem);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "The result is %s.", result_of(c->op));
    if (shapes.output_rows && !are_packed(exported))
        g_string_append_printf(text, " It has %zu rows of %zu.", shapes.output_rows,
                               shapes.output_columns);
    if (c->op->takes_bins)
        g_string_append_printf(text, " The bins divide %s up to %s equally.",
                               text_exact(c->problem.lo).text, text_exact(c->problem.hi).text);
    if (op_takes_points(c->op))
        g_string_append(text, " Positions are in cells.");
    return arena_take(exported->arena, g_string_free(text, false));
}

static void list_arrays(const ExportedCase *exported, const GArray *arrays, const char *role,
                        GString *rows)
{
    for (unsigned i = 0; i < arrays->len; i++) {
        const ExportArray *array = export_array_at(arrays, i);
        g_string_append_printf(rows, "| `%s` | %s", array->name, role);
        if (are_packed(exported) && exported->export->target == EXPORT_C)
            g_string_append_printf(rows, ", from byte %zu of them all",
                                   array->offset * sizeof(uint32_t));
        if (exported->export->target == EXPORT_C)
            g_string_append_printf(rows, " | `%s[%zu]`", array->c_type, array->count);
        else
            g_string_append_printf(rows, " | `%s(%zu)`", array->js_type, array->count);
        g_string_append_printf(rows, "%s |\n",
                               array->type == TYPE_RGBA8 ? ": R, G, B and A of each pixel"
                               : array->type == TYPE_F16 ? ": the bits of half floats"
                                                         : "");
    }
}

static const char *start(const ExportedCase *exported)
{
    const Export *export = exported->export;
    if (export->target == EXPORT_C)
        return arena_take(
            exported->arena,
            g_strdup_printf("    make && ./example\n\n"
                            "It exits with 0 if the result is right. `./example FOLDER` takes "
                            "other data.\nOn Debian it needs a C compiler, make, %s.",
                            export->packages));
    if (!g_hash_table_contains(export->files, "kernel.js"))
        return "The shaders are in `shaders/`.";
    return "    python3 -m http.server --bind 127.0.0.1\n\n"
           "Open http://127.0.0.1:8000/, whose title then starts with `pass` or `fail`. A browser "
           "loads no\nmodule from a `file:` address. `?data=FOLDER` takes other data.";
}

static const char *device(const ExportedCase *exported)
{
    const CaseRun *run = exported->run;
    GString *text = g_string_new(
        !exported->on_software
            ? "It is planned for the limits and features of the device that it was exported on."
        : run->caps.software
            ? "It is planned for a software driver. Without `--caps` it would be for a GPU."
            : "It was exported on a software driver, and so is planned for a basic hardware "
              "device.");
    g_string_append(text, "\nFor a weaker device, add `--limits minimum` or `--disable all`.\n\n");
    if (exported->dispatch_ms > 0)
        g_string_append_printf(
            text, "With its input on the device, a dispatch took %s (the median) on %s, %s.%s",
            text_ms(exported->dispatch_ms).text, run->device->info.name, run->device->info.driver,
            exported->on_software ? "\nThat says nothing of its speed on a GPU." : "");
    return arena_take(exported->arena, g_string_free(text, false));
}

void add_readme(const ExportedCase *exported)
{
    Export *export = exported->export;
    const CaseRun *run = exported->run;
    g_autoptr(GString) arrays = g_string_new(NULL);
    list_arrays(exported, export->inputs, "input", arrays);
    list_arrays(exported, export->outputs, "output", arrays);
    const char *reference =
        reference_is_whole(&run->dataset->reference)
            ? ""
            : "\n\nThis kernel had no reference, so the expected result is only "
              "what it gave when it was exported.";
    g_autofree char *selection = case_options(&exported->asked);
    g_autofree char *options =
        g_strconcat(selection, run->tuning ? " --tuning YOUR-FILE" : "", NULL);
    g_autofree char *text = export_fill(
        "bench/export/README.md.in", "TITLE", exported->title, "RESULT", describe_result(exported),
        "ALGORITHM", run->choice.variant->description, "START", start(exported), "ARRAYS",
        arrays->str, "REFERENCE", reference, "USAGE", export->usage->str, "NEEDS",
        export->needs->str, "OPTIONS", arena_line(exported->arena, options), "TARGET",
        export_target_names[export->target], "DEVICE", device(exported), NULL);
    export_add_text(export, "README.md", text);
}
