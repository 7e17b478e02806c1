#include "bench/execute/case_outcome.h"

enum { PREVIEW_BINS = 256, PREVIEW_SIDE = 128 };

// Sums neighbours until the picture is small. With `minus`, it shows the distance from that.
static json_t *preview(Shapes shapes, const uint32_t *words, const uint32_t *minus)
{
    size_t rows = MAX(shapes.output_rows, 1);
    size_t columns = shapes.output_columns;
    size_t step = div_up(MAX(rows, columns), shapes.output_rows ? PREVIEW_SIDE : PREVIEW_BINS);
    size_t width = div_up(columns, step);
    size_t height = div_up(rows, step);

    g_autofree json_int_t *sums = g_new0(json_int_t, width * height);
    for (size_t y = 0; y < rows; y++) {
        for (size_t x = 0; x < columns; x++) {
            json_int_t value =
                (json_int_t)words[y * columns + x] - (minus ? minus[y * columns + x] : 0);
            sums[y / step * width + x / step] += ABS(value);
        }
    }
    json_t *values = json_array();
    for (size_t i = 0; i < width * height; i++)
        json_array_append_new(values, json_integer(sums[i]));
    return json_pack("{sI sI so}", "width", (json_int_t)width, "height", (json_int_t)height,
                     "values", values);
}

static void add_pictures(const CaseRun *run, json_t *outcome)
{
    const Op *op = run->c.op;
    if (!op->takes_bins && !op->takes_grid)
        return;
    Shapes shapes = op->shapes(&run->c.problem);
    json_object_set_new(outcome, "preview", preview(shapes, run->output, NULL));
    if (run->status == STATUS_FAIL)
        json_object_set_new(outcome, "difference",
                            preview(shapes, run->output, run->checked->reference.words));
}

static void add_to(json_t *object, const char *key, size_t amount)
{
    json_int_t sum = json_integer_value(json_object_get(object, key)) + (json_int_t)amount;
    json_object_set_new(object, key, json_integer(sum));
}

// One entry for each shader or other kind of step, in order of first use.
static json_t *summarise_steps(const Plan *plan)
{
    g_autoptr(json_t) by_name = json_object();
    json_t *steps = json_array();
    for (size_t i = 0; i < plan->steps->len; i++) {
        const Step *step = plan_step_at(plan, i);
        const char *name = step->shader ? step->shader : step_kind_name(step->kind);
        json_t *entry = json_object_get(by_name, name);
        if (!entry) {
            entry =
                json_pack("{ss ss*}", "kind", step_kind_name(step->kind), "shader", step->shader);
            json_object_set(by_name, name, entry);
            json_array_append_new(steps, entry);
        }
        add_to(entry, "count", 1);
        size_t lanes = 1;
        for (const Symbol *define = step->defines; define->name; define++)
            lanes = g_str_equal(define->name, "LANES") ? define->value : lanes;
        if (step->shader)
            add_to(entry, "invocations", step->extent * lanes);
    }
    return steps;
}

json_t *case_outcome(const CaseRun *run)
{
    json_t *knobs = json_object();
    for (const Symbol *knob = run->choice.knobs; knob->name; knob++)
        json_object_set_new(knobs, knob->name, json_integer(knob->value));

    bool unchecked = run->status == STATUS_PASS && !reference_is_whole(&run->dataset->reference);
    Status status = unchecked ? STATUS_UNCHECKED : run->status;
    const char *reason =
        unchecked ? "an output has no --expect to be checked against" : run->reason;
    const Plan *plan = run->plan;
    json_t *outcome = json_pack(
        "{ss so* ss so ss* sI so sI}", "status", STATUS_NAMES[status], "reason",
        reason ? json_text(reason) : NULL, "algorithm", run->choice.variant->name, "tuning", knobs,
        "path", plan->path->len ? plan->path->str : NULL, "passes", (json_int_t)plan_passes(plan),
        "steps", summarise_steps(plan), "bytes", (json_int_t)case_bytes(&run->c));
    if (run->dataset)
        json_object_set_new(outcome, "input_hash", json_string(run->dataset->inputs.hash));
    if (run->dataset && run->dataset->can_drop)
        json_object_set_new(outcome, "dropped", json_integer((json_int_t)run->dataset->dropped));
    if (status == STATUS_PASS || status == STATUS_FAIL) {
        json_object_set_new(outcome, "max_error", json_real(run->max_error));
        add_pictures(run, outcome);
    }
    return outcome;
}
