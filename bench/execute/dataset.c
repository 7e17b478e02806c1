#include "bench/execute/dataset.h"

#include "bench/cases/parameters.h"
#include "bench/errors.h"
#include "bench/input/arrays/points.h"
#include "kernels/histogram/histogram.h"

// A rival's copy ceiling comes between two of its cases, and a float sum has whole numbers too.
enum { KEPT = 3, KEPT_BYTES = 48 << 20 };

static Dataset *kept[KEPT];

static void clear(void *data)
{
    Dataset *dataset = data;
    inputs_clear(&dataset->inputs);
    reference_clear(&dataset->reference);
}

void dataset_unref(Dataset *dataset)
{
    if (dataset)
        g_rc_box_release_full(dataset, clear);
}

void dataset_forget(void)
{
    for (size_t i = 0; i < KEPT; i++)
        g_clear_pointer(&kept[i], dataset_unref);
}

bool dataset_inputs(const Case *c, Inputs *inputs, GError **error)
{
    if (c->files[0]) {
        Case loaded = *c;
        LoadOptions options = {.keep_type = true, .keep_range = !c->is_fitted};
        return case_input_load(&loaded, options, inputs, error) &&
               (g_strcmp0(inputs->hash.text, c->file_hash) == 0 ||
                usage_error(error, "%s changed during the run", c->files[0]));
    }
    Shapes shapes = c->op->shapes(&c->problem);
    for (unsigned i = 0; i < shapes.inputs; i++) {
        inputs->words[i] = g_new(uint32_t, shapes_input_words(shapes, c->problem.n));
        c->op->generate(&c->problem, (Source){c->dist, c->seed, i}, inputs->words[i]);
    }
    inputs_hash(inputs, c);
    return true;
}

// Makes room at the front, and drops what would hold too much memory beside the newcomer.
static void make_room(uint64_t bytes)
{
    dataset_unref(kept[KEPT - 1]);
    memmove(&kept[1], &kept[0], (KEPT - 1) * sizeof(Dataset *));
    kept[0] = NULL;
    for (size_t i = 1; i < KEPT; i++) {
        bytes += kept[i] ? case_bytes(&kept[i]->source) : 0;
        if (bytes > KEPT_BYTES)
            g_clear_pointer(&kept[i], dataset_unref);
    }
}

static size_t count_dropped(const Dataset *dataset)
{
    const Case *c = &dataset->source;
    if (op_takes_points(c->op)) {
        PointLosses losses = points_losses(&c->problem, dataset->inputs.words[0]);
        return losses.off_grid + losses.not_finite;
    }
    size_t dropped = c->problem.n * histogram_rows(&c->problem);
    for (size_t bin = 0; bin < dataset->reference.count; bin++)
        dropped -= dataset->reference.words[bin];
    return dropped;
}

static InputSummary summarise(const Dataset *dataset)
{
    const Op *op = dataset->source.op;
    // Particles wrap, so none of them is dropped.
    bool can_drop = op->takes_bins || (op_takes_points(op) && !op->takes_steps);
    size_t dropped = (can_drop ? count_dropped(dataset) : 0) + dataset->inputs.dropped_rows;
    return (InputSummary){
        .hash = dataset->inputs.hash, .can_drop = can_drop || dropped > 0, .dropped = dropped};
}

Dataset *dataset_get(const Case *c, GError **error)
{
    for (size_t i = 0; i < KEPT; i++)
        if (kept[i] && case_same_problem(&kept[i]->source, c))
            return g_rc_box_acquire(kept[i]);

    make_room(case_bytes(c));
    g_autoptr(Dataset) dataset = g_rc_box_new0(Dataset);
    dataset->source = *c;
    if (!dataset_inputs(c, &dataset->inputs, error))
        return NULL;
    Shapes shapes = c->op->shapes(&c->problem);
    dataset->reference = (Reference){shapes.output_type, shapes_output_words(shapes)};
    c->op->reference(&c->problem, inputs_words(&dataset->inputs), &dataset->reference);
    if (dataset->reference.failure) {
        usage_error(error, "%s", dataset->reference.failure);
        return NULL;
    }
    dataset->summary = summarise(dataset);
    kept[0] = g_rc_box_acquire(dataset);
    return g_steal_pointer(&dataset);
}

bool needs_whole_numbers(const Case *c)
{
    return c->op->sums_floats && c->op->sums_floats(&c->problem) && c->dist != DIST_WHOLE;
}

Dataset *dataset_whole(Case c)
{
    c.dist = DIST_WHOLE;
    c.files[0] = c.files[1] = c.file_hash = NULL;
    return dataset_get(&c, NULL);
}
