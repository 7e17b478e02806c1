#include "kernels/common/blend/blending.h"
#include "kernels/common/sort/sorting.h"
#include "kernels/common/workgroup/counting.h"
#include "kernels/common/workgroup/tiles.h"
#include "kernels/histogram/binning.h"
#include "kernels/histogram/histogram.h"

enum {
    CHUNK_QUADS = 63,    // no 8-bit counter can overflow
    CHUNKS_PER_SUM = 64, // nor any 16-bit sum of those
    SHARED_WORDS = 4096, // the shared memory that Vulkan promises
    COPIES_WORDS = 2048, // more would halve the waves in flight on AMD and Adreno
};

enum { INDEXED = 1 }; // a mode

// Draws read pixels from an ordinary RGBA8 texture, as a video frame or a canvas arrives.
static Binding bind_values(const Build *build, unsigned group, unsigned stream)
{
    size_t n = build->problem->n;
    if (build->problem->type != TYPE_RGBA8 || runs_compute(build->caps))
        return (Binding){"values", input_array(build, "values", 0, n, group), .stream = stream};
    return (Binding){"values", PLAN_ARRAY(build->plan, .name = "pixels", .role = ARRAY_INPUT,
                                          .words = n, .group = 1, .format = FORMAT_BYTES)};
}

// Sets histogram/binning.glsl up. Returns a step that binds the values and the edges.
static Step start(const Build *build, const char *shader, unsigned group, unsigned stream)
{
    const Problem *problem = build->problem;
    Plan *plan = build->plan;
    uint32_t *edges = g_new(uint32_t, problem->bins + 1);
    Binning binning = binning_for(problem, edges);
    for (uint32_t k = 0; k <= problem->bins; k++)
        edges[k] -= binning.first_key;
    // Counting from the first key wraps, which puts an i32 in order too.
    bool is_signed = problem->type == TYPE_I32;
    plan_define(plan, "TYPE",
                is_signed || problem->op == HISTOGRAM_CHANNELS ? TYPE_U32 : problem->type);
    plan_define(plan, "HISTOGRAMS", histogram_rows(problem));
    plan_define(plan, "EDGE_TEXELS", false);
    plan_define(plan, "BINNING", binning.rule);
    plan_constant(plan, "first_key", binning.first_key ^ (is_signed ? 0x80000000 : 0));
    plan_constant(plan, "last_key", binning.last_key - binning.first_key);
    plan_constant(plan, "range_is_empty", binning.first_key > binning.last_key ? UINT32_MAX : 0);
    plan_constant(plan, "last_bin", binning.last_bin);
    plan_constant(plan, "row_bins", problem->bins);
    plan_constant(plan, "last_cell", histogram_cells(problem) - problem->bins + binning.last_bin);
    plan_constant(plan, "bin_shift", binning.shift);
    plan_constant(plan, "origin_bits", float_to_word(binning.origin));
    plan_constant(plan, "scale_bits", float_to_word(binning.scale));
    plan_constant(plan, "bias_bits", float_to_word(binning.bias));

    Binding values = bind_values(build, group, stream);
    Binding table = {"edges", PLAN_ARRAY(plan, .name = "edges", .role = ARRAY_TABLE,
                                         .words = problem->bins + 1, .group = 1, .table = edges)};
    Step step = {.bindings = {values}, .shader = shader};
    // A compute shader's second binding is for the counts.
    step.bindings[runs_compute(build->caps) ? 2 : 1] = table;
    return step;
}

static void finish(const Build *build, ArrayId counts)
{
    plan_output(build->plan, counts, histogram_cells(build->problem));
}

static void gather_textbook(const Build *build)
{
    Step step = start(build, "histogram/fragment_feedback_each_bin.glsl", 1, 0);
    finish(build, count_in_each_cell(build, step, histogram_cells(build->problem)));
}

static void blend_points(const Build *build)
{
    size_t cells = histogram_cells(build->problem);
    BlendedSum sum = {.points = start(build, "histogram/scatter_points.glsl", 1, 0),
                      .count = build->problem->n * histogram_rows(build->problem),
                      .cells = cells,
                      .values = 1,
                      .max_value = 1,
                      .replicas = blend_replicas(build, cells)};
    finish(build, blend_sum(build, sum));
}

static void packed(const Build *build)
{
    const Problem *problem = build->problem;
    // The words of counters that an invocation keeps: no more than the bins need.
    unsigned group = 4;
    while (group < group_knob(build) && 4 * group < histogram_cells(problem))
        group *= 2;
    size_t slices = div_up(histogram_cells(problem), 4 * (size_t)group);
    // llvmpipe gathers RGBA8 texels lane by lane, and waits for memory unless they are neighbours.
    size_t interleaved = problem->type == TYPE_RGBA8 ? 8 : 1;
    size_t chunks = round_up(div_up(problem->n, 4 * (size_t)CHUNK_QUADS), interleaved);
    size_t row_quads = slices * group / 4;
    if ((uint64_t)chunks * slices * group > 2 * (uint64_t)MAX_ELEMENTS) {
        plan_lacks(build->plan, "packed counters for %u bins would be over 2 GiB", problem->bins);
        return;
    }

    Step count = start(build, "histogram/gles_count_packed.glsl", 4, 0);
    count.kind = STEP_GATHER;
    count.target = scratch_array(build, "counters", chunks * slices * group, group);
    count.work = 4 * (uint64_t)slices * problem->n;
    add_symbol(count.defines, "QUADS", group / 4);
    add_symbol(count.defines, "CHUNK", CHUNK_QUADS);
    add_symbol(count.defines, "INTERLEAVED", interleaved);
    add_symbol(count.defines, "INDEXED", build->variant->mode == INDEXED);
    add_symbol(count.constants, "count", problem->n);
    add_symbol(count.constants, "slices", slices);
    add_symbol(count.constants, "chunks", chunks);
    plan_add(build->plan, &count);

    size_t sums = div_up(chunks, CHUNKS_PER_SUM);
    Step unpack = {.bindings = {{"counters", count.target}},
                   .defines = {{"CHUNKS", CHUNKS_PER_SUM}},
                   .constants = {{"chunks", (uint32_t)chunks}, {"row_quads", (uint32_t)row_quads}}};
    if (runs_on(build->caps, ON_SCATTER)) {
        unpack.shader = "histogram/scatter_blend_packed.glsl";
        finish(build,
               blend_sum(build, (BlendedSum){.points = unpack,
                                             .count = sums * 4 * row_quads,
                                             .cells = 4 * row_quads,
                                             .values = 4,
                                             .max_value = 4 * CHUNK_QUADS * CHUNKS_PER_SUM}));
        return;
    }
    unpack.kind = STEP_GATHER;
    unpack.target = scratch_array(build, "counts", sums * row_quads * 16, 16);
    unpack.shader = "histogram/fragment_feedback_sum_packed.glsl";
    finish(build,
           sum_columns(build, plan_add(build->plan, &unpack), sums, 4 * row_quads, TYPE_U32));
}

static void gather_sorted(const Build *build)
{
    size_t cells = histogram_cells(build->problem);
    size_t count = build->problem->n * histogram_rows(build->problem);
    Step keys = start(build, "histogram/fragment_feedback_sort_keys.glsl", 4, 4);
    finish(build, count_sorted(build, sort_runs(build, keys, count, cells), cells));
}

static void compute_textbook(const Build *build)
{
    size_t lanes = textbook_lanes(build);
    Step step = start(build, "histogram/compute_global_atomics.comp", 0, 1);
    finish(build, count_with_atomics(build, step, lanes, histogram_cells(build->problem)));
}

static void compute_serial(const Build *build)
{
    const Problem *problem = build->problem;
    Step step = start(build, "histogram/compute_serial.comp", 0, 1);
    step.bindings[2].view = VIEW_QUADS;
    add_symbol(step.defines, "EDGE_TEXELS", !build->caps->lacks_views);
    if (problem->op == HISTOGRAM_CHANNELS) {
        step.shader = "histogram/compute_serial_channels.comp";
        add_symbol(step.defines, "STRIDE", 1); // more would not fit a core's cache of instructions
        // Half the iterations are left for finding the values' bins.
        finish(build, count_in_local_tables(build, step, 1024, histogram_cells(problem), 2));
        return;
    }
    g_autofree uint32_t *edges = g_new(uint32_t, problem->bins + 1);
    BinningRule rule = binning_for(problem, edges).rule;
    // The shader loops over a quad that needs the edges, and a search loops again for each value.
    unsigned loops = rule < BINNING_GUESS ? 1 : 5;
    loops += rule == BINNING_SEARCH ? 4 * (1 + g_bit_storage(problem->bins)) : 0;
    finish(build, count_in_private_tables(build, step, problem->bins, loops));
}

static void compute_wide(const Build *build)
{
    uint32_t cells = histogram_cells(build->problem);
    Step step = start(build, "histogram/compute_wide.comp", 0, 1);
    uint32_t copies = 1;
    while (copies < build_knob(build, "copies") && 2 * copies * cells <= COPIES_WORDS)
        copies *= 2;
    add_symbol(step.defines, "TABLE_WORDS",
               cells <= SHARED_WORDS ? round_up(cells, COPIES_WORDS) : 0);
    add_symbol(step.constants, "copies", copies);
    finish(build, count_in_shared_memory(build, step, cells));
}

const Variant histogram_variants[] = {
    VARIANT(.name = "textbook", .backends = ON_GATHER, .build = gather_textbook,
            .description =
                "Each bin reads all the input and counts its own values: n times bins work."),
    VARIANT(.name = "textbook", .backends = ON_SCATTER, .build = blend_points,
            .description = "One point for each value, blended into its bin, in batches small "
                           "enough to stay exact."),
    VARIANT(.name = "deep", .backends = ON_GLES, .suits = SUITS_SOFTWARE, .build = packed,
            .mode = INDEXED,
            .description =
                "Each invocation counts 252 values into an indexed array of 8-bit counters, four "
                "to a word. Those partial histograms are then summed, on scatter by blending.",
            .knobs = {{"group", {64, 32, 16}}}),
    VARIANT(.name = "shallow", .backends = ON_GLES, .suits = SUITS_HARDWARE, .build = packed,
            .description = "Packed partial histograms as in deep, but counters are picked by "
                           "comparison, so that they stay in a GPU's registers.",
            .knobs = {{"group", {16, 8, 4}}}),
    VARIANT(.name = "sorted", .backends = ON_GATHER, .suits = SUITS_BOTH, .build = gather_sorted,
            .description = "The bin numbers are merge-sorted into runs, and each bin finds its "
                           "count by bisection.",
            .knobs = {{"group", {32, 16, 8}}}),
    VARIANT(.name = "replicated", .backends = ON_SCATTER, .suits = SUITS_HARDWARE,
            .build = blend_points,
            .description = "One point for each value, dealt over copies of the bins so that few "
                           "queue for one pixel.",
            .knobs = {{"replicas", {32, 8, 128}}}),
    VARIANT(.name = "textbook", .backends = ON_COMPUTE, .build = compute_textbook,
            .description = "One global atomic add for each value."),
    VARIANT(.name = "serial", .backends = ON_COMPUTE, .suits = SUITS_SOFTWARE,
            .build = compute_serial,
            .description = "Each invocation counts a long run into a private table, with no "
                           "atomics in the loop."),
    VARIANT(.name = "wide", .backends = ON_COMPUTE, .suits = SUITS_HARDWARE, .build = compute_wide,
            .description = "Each workgroup counts into copies of the bins in shared memory, or for "
                           "many bins into a cache of them, and adds that to the result once.",
            .knobs = {{"lanes", {256, 128, 512}},
                      {"quads", {16, 8, 32}},
                      {"copies", {8, 1, 4, 16}}}),
    VARIANT(.name = "tuned", .backends = ON_CPU, .build = histogram_plan_cpu,
            .description = "Bins found in vectors, and counted into private tables on each core."),
    {0},
};
