#include "bench/execute/case_outcome.h"

#include <float.h>
#include <math.h>

enum { PREVIEW_BINS = 256, PREVIEW_SIDE = 128, PREVIEW_BITS = 8 };

// Floats that are right still differ in their last bits. Without those, cases can share a picture.
static double shortened(double value)
{
    int exponent = 0;
    double mantissa = round(ldexp(frexp(value, &exponent), PREVIEW_BITS));
    return ldexp(mantissa, exponent - PREVIEW_BITS);
}

// Joins neighbours until the picture is small: counts by their sum, and floats by their mean.
static Preview *preview(const CaseRun *run, const uint32_t *words, Arena *arena)
{
    const Case *c = &run->c;
    Shapes shapes = c->op->shapes(&c->problem);
    size_t rows = MAX(shapes.output_rows, 1);
    size_t columns = shapes.output_columns;
    size_t step = c->op->takes_bins ? div_up(columns, PREVIEW_BINS)
                                    : div_up(MAX(rows, columns), PREVIEW_SIDE);
    size_t row_step = c->op->takes_bins ? 1 : step;
    size_t width = div_up(columns, step);
    size_t height = div_up(rows, row_step);

    double share =
        shapes.output_type == TYPE_F32 ? 1 / (double)(MIN(step, columns) * MIN(step, rows)) : 1;
    double *sums = arena_alloc(arena, width * height, sizeof *sums);
    for (size_t y = 0; y < rows; y++) {
        for (size_t x = 0; x < columns; x++) {
            double value = element_value(shapes.output_type, words[y * columns + x]);
            // JSON has no NaN, and a cell that was never written should stand out.
            sums[y / row_step * width + x / step] +=
                share * (isfinite(value) ? value : (double)FLT_MAX);
        }
    }
    if (shapes.output_type == TYPE_F32 && run->status == STATUS_PASS)
        for (size_t i = 0; i < width * height; i++)
            sums[i] = shortened(sums[i]);
    Preview picture = {.width = width, .height = height, .values = {sums, width * height}};
    return arena_copy(arena, &picture, sizeof picture);
}

static void add_previews(const CaseRun *run, Outcome *outcome, Arena *arena)
{
    if (!run->c.op->takes_bins && !run->c.op->takes_grid)
        return;
    outcome->preview = preview(run, run->output, arena);
    if (run->status == STATUS_FAIL) {
        g_autofree uint32_t *expected = reference_words(&run->checked->reference);
        outcome->expected = preview(run, expected, arena);
    }
}

static size_t invocations_of(const Step *step)
{
    for (const Symbol *define = step->defines; define->name; define++)
        if (g_str_equal(define->name, "LANES"))
            return step->extent * define->value;
    return step->extent;
}

static void add_statistics(Job *job, size_t step, StepSummary *summary)
{
    ShaderStatistics own = {NAN, NAN, NAN, NAN, NAN};
    job->device->api->shader_statistics(job, step, &own);
    summary->registers = fmax(summary->registers, own.registers);
    summary->spills = fmax(summary->spills, own.spills);
    summary->shared_bytes = fmax(summary->shared_bytes, own.shared_bytes);
    summary->instructions = fmax(summary->instructions, own.instructions);
    summary->waves = fmin(summary->waves, own.waves);
}

// One entry for each shader or other kind of step, in order of first use.
static void summarise_steps(const CaseRun *run, Outcome *outcome, Arena *arena)
{
    const Plan *plan = run->plan;
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < plan->steps->len; i++) {
        const Step *step = plan_step_at(plan, i);
        const char *kind = step_kind_name(step->kind);
        const char *name = step->shader ? step->shader : kind;
        StepSummary *summary = g_hash_table_lookup(by_name, name);
        if (!summary) {
            summary = schema_new(&STEP_SUMMARY_SCHEMA, arena);
            summary->kind = kind;
            summary->shader = step->shader ? step->shader : "";
            summary->count = 0;
            summary->invocations = step->shader ? 0 : NAN;
            g_hash_table_insert(by_name, (char *)name, summary);
            g_ptr_array_add(outcome->steps, summary);
        }
        summary->count++;
        summary->invocations += (double)invocations_of(step);
        if (step->shader && run->job && run->device->api->shader_statistics)
            add_statistics(run->job, i, summary);
    }
}

// Vertex, fragment, compute.
static int by_stage(const void *left, const void *right)
{
    return strcmp(right, left);
}

GPtrArray *case_sources(const CaseRun *run, Arena *arena)
{
    GPtrArray *sources = arena_list(arena);
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (size_t i = 0; i < run->plan->steps->len; i++) {
        const char *file = plan_step_at(run->plan, i)->shader;
        if (!file)
            continue;
        g_autoptr(GHashTable) files = case_run_shader_files(run, i);
        g_autoptr(GList) stages = g_list_sort(g_hash_table_get_keys(files), by_stage);
        for (const GList *stage = stages; stage; stage = stage->next) {
            GBytes *bytes = g_hash_table_lookup(files, stage->data);
            size_t size = 0;
            const char *text = g_bytes_get_data(bytes, &size);
            // SPIR-V is no text.
            if (memchr(text, '\0', size) || !g_hash_table_add(seen, g_bytes_ref(bytes)))
                continue;
            ShaderSource source = {.file = file,
                                   .stage = stage->data,
                                   .text = arena_take(arena, g_strndup(text, size))};
            g_ptr_array_add(sources, arena_copy(arena, &source, sizeof source));
        }
    }
    return sources;
}

Outcome *case_outcome(const CaseRun *run, Arena *arena)
{
    bool unchecked = run->status == STATUS_PASS && !reference_is_whole(&run->dataset->reference);
    Outcome *outcome =
        unchecked ? outcome_new(STATUS_UNCHECKED,
                                "an output has no --expect or --cpu to be checked against", arena)
                  : outcome_new(run->status, run->reason ? run->reason : "", arena);
    outcome->error_kind = run->error_kind;
    outcome->predicted_ms = run->predicted_ms;
    outcome->algorithm = run->choice.variant->name;
    outcome->tuning = choice_parameters(&run->choice, arena);
    outcome->path = arena_line(arena, run->plan->path->str);
    outcome->passes = (double)plan_passes(run->plan);
    outcome->bytes = (double)case_bytes(&run->c);
    summarise_steps(run, outcome, arena);
    outcome->input_hash = arena_line(arena, run->input.hash.text);
    if (run->input.can_drop)
        outcome->dropped = (double)run->input.dropped;
    if (outcome->status == STATUS_PASS || outcome->status == STATUS_FAIL) {
        outcome->max_error = run->max_error;
        add_previews(run, outcome, arena);
    }
    return outcome;
}

const char *plan_hash(const Plan *plan, Arena *arena)
{
    g_autoptr(GString) steps = g_string_new(NULL);
    for (size_t i = 0; i < plan->steps->len; i++) {
        const Step *step = plan_step_at(plan, i);
        g_string_append_printf(steps, "\n%s %zu", step_kind_name(step->kind), step->extent);
        if (step->shader)
            g_string_append_printf(steps, " %x %x", g_str_hash(step->macros),
                                   g_str_hash(step->body));
        for (const Symbol *constant = step->constants; constant->name; constant++)
            g_string_append_printf(steps, " %u", constant->value);
    }
    return arena_printf(arena, "%08x", g_str_hash(steps->str));
}
