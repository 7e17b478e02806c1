#include "kernels/common/blend/blending.h"
#include "kernels/common/cpu/cpu.h"
#include "kernels/common/sort/sorting.h"
#include "kernels/common/workgroup/counting.h"
#include "kernels/common/workgroup/tiles.h"
#include "kernels/histogram/binning.h"
#include "kernels/histogram/histogram.h"

enum {
    CHUNK_QUADS = 63,       // no 8-bit counter can overflow
    CHUNKS_A_SUM = 64,      // nor any 16-bit sum of those
    MAX_PACKED_SLICES = 16, // each slice of the bins reads all the input
    SHARED_WORDS = 4096,    // the shared memory that Vulkan promises
};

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
    plan_define(plan, "TYPE", is_signed ? TYPE_U32 : problem->type);
    plan_define(plan, "EDGE_TEXELS", false);
    plan_define(plan, "BINNING", binning.rule);
    plan_constant(plan, "first_key", binning.first_key ^ (is_signed ? 0x80000000 : 0));
    plan_constant(plan, "last_key", binning.last_key - binning.first_key);
    plan_constant(plan, "range_is_empty", binning.first_key > binning.last_key ? UINT32_MAX : 0);
    plan_constant(plan, "last_bin", binning.last_bin);
    plan_constant(plan, "bin_shift", binning.shift);
    plan_constant(plan, "origin_bits", float_to_word(binning.origin));
    plan_constant(plan, "scale_bits", float_to_word(binning.scale));
    plan_constant(plan, "bias_bits", float_to_word(binning.bias));

    Binding values = {"values", input_array(build, "values", 0, problem->n, group), stream};
    Binding table = {"edges", plan_array(plan, (PlanArray){"edges", ARRAY_TABLE, problem->bins + 1,
                                                           1, .table = edges})};
    Step step = {.bindings = {values}, .shader = shader};
    // A compute shader's second binding is for the counts.
    step.bindings[runs_compute(build->caps) ? 2 : 1] = table;
    return step;
}

static void finish(const Build *build, ArrayId counts)
{
    plan_output(build->plan, counts, build->problem->bins);
}

static void gather_textbook(const Build *build)
{
    Step step = start(build, "histogram/fragment_feedback_each_bin.glsl", 1, 0);
    finish(build, count_in_each_cell(build, step, build->problem->bins));
}

static void blend_points(const Build *build, size_t replicas)
{
    BlendedSum sum = {start(build, "histogram/scatter_points.glsl", 1, 0),
                      .count = build->problem->n,
                      .cells = build->problem->bins,
                      .values = 1,
                      .max_value = 1,
                      .replicas = replicas};
    finish(build, blend_sum(build, sum));
}

static void scatter_textbook(const Build *build)
{
    blend_points(build, 1);
}

static void scatter_replicated(const Build *build)
{
    // Each replica has to be cleared and folded, so a short input gets fewer.
    blend_points(build, MIN(build_knob(build, "replicas"),
                            build->problem->n / (16 * (size_t)build->problem->bins)));
}

// The words of counters that an invocation keeps: no more than the bins need.
static unsigned packed_group(const Problem *problem, unsigned most)
{
    unsigned group = 4;
    while (group < most && 4 * group < problem->bins)
        group *= 2;
    return group;
}

static void packed(const Build *build, bool indexed)
{
    const Problem *problem = build->problem;
    unsigned group = packed_group(problem, group_knob(build));
    size_t slices = div_up(problem->bins, 4 * (size_t)group);
    size_t chunks = div_up(problem->n, 4 * (size_t)CHUNK_QUADS);
    size_t row_quads = slices * group / 4;
    if (chunks * slices * group > 2 * (size_t)MAX_ELEMENTS) {
        plan_lacks(build->plan, "packed counters for %u bins would be over 2 GiB", problem->bins);
        return;
    }

    Step count = start(build, "histogram/gles_count_packed.glsl", 4, 0);
    count.kind = STEP_GATHER;
    count.target = scratch_array(build, "counters", chunks * slices * group, group);
    count.work = 4 * slices * problem->n;
    add_symbol(count.defines, "QUADS", group / 4);
    add_symbol(count.defines, "CHUNK", CHUNK_QUADS);
    add_symbol(count.defines, "INDEXED", indexed);
    add_symbol(count.constants, "count", problem->n);
    add_symbol(count.constants, "slices", slices);
    plan_add(build->plan, &count);

    size_t sums = div_up(chunks, CHUNKS_A_SUM);
    Step unpack = {.bindings = {{"counters", count.target}},
                   .defines = {{"CHUNKS", CHUNKS_A_SUM}},
                   .constants = {{"chunks", (uint32_t)chunks}, {"row_quads", (uint32_t)row_quads}}};
    if (build->caps->backend == BACKEND_SCATTER) {
        unpack.shader = "histogram/scatter_blend_packed.glsl";
        finish(build, blend_sum(build, (BlendedSum){unpack, .count = sums * 4 * row_quads,
                                                    .cells = 4 * row_quads, .values = 4,
                                                    .max_value = 4 * CHUNK_QUADS * CHUNKS_A_SUM}));
        return;
    }
    unpack.kind = STEP_GATHER;
    unpack.target = scratch_array(build, "counts", sums * row_quads * 16, 16);
    unpack.shader = "histogram/fragment_feedback_sum_packed.glsl";
    plan_add(build->plan, &unpack);
    finish(build, sum_columns(build, unpack.target, sums, 4 * row_quads));
}

static void gles_deep(const Build *build)
{
    packed(build, true);
}

static void gles_shallow(const Build *build)
{
    packed(build, false);
}

static void gather_sorted(const Build *build)
{
    size_t bins = build->problem->bins;
    Step keys = start(build, "histogram/fragment_feedback_sort_keys.glsl", 4, 4);
    finish(build, count_sorted(build, sort_runs(build, keys, bins), bins));
}

static void vulkan_textbook(const Build *build)
{
    size_t lanes = textbook_lanes(build);
    Step step = start(build, "histogram/compute_global_atomics.comp", 0, 1);
    finish(build, count_with_atomics(build, step, lanes, build->problem->bins));
}

static void vulkan_serial(const Build *build)
{
    g_autofree uint32_t *edges = g_new(uint32_t, build->problem->bins + 1);
    BinningRule rule = binning_for(build->problem, edges).rule;
    Step step = start(build, "histogram/compute_serial.comp", 0, 1);
    step.bindings[2].view = VIEW_QUADS;
    add_symbol(step.defines, "EDGE_TEXELS", true);
    // The shader loops over a quad that needs the edges, and a search loops again for each value.
    unsigned loops = rule < BINNING_GUESS ? 1 : 5;
    loops += rule == BINNING_SEARCH ? 4 * (1 + g_bit_storage(build->problem->bins)) : 0;
    finish(build, count_in_private_tables(build, step, build->problem->bins, 1, loops));
}

static void vulkan_wide(const Build *build)
{
    uint32_t bins = build->problem->bins;
    size_t tile = wide_tile(build);
    Step step = start(build, "histogram/compute_wide.comp", 0, 1);
    uint32_t copies = 1;
    while (copies < build_knob(build, "copies") && 2 * copies * bins <= SHARED_WORDS)
        copies *= 2;
    add_symbol(step.defines, "TABLE_WORDS", bins <= SHARED_WORDS ? SHARED_WORDS : 0);
    add_symbol(step.constants, "copies", copies);
    finish(build, count_with_atomics(build, step, tile, bins));
}

static void cpu(const Build *build)
{
    histogram_plan_cpu(build->plan, build->problem, build->caps);
}

const Variant histogram_variants[] = {
    {"textbook", ON_GATHER, gather_textbook,
     "Each bin reads all the input and counts its own values: n times bins work."},
    {"textbook", ON_SCATTER, scatter_textbook,
     "One point for each value, blended into its bin, in batches small enough to stay exact."},
    {"deep",
     ON_GLES,
     gles_deep,
     "Each invocation counts 252 values into an indexed array of 8-bit counters, four to a word. "
     "Those partial histograms are then summed, on scatter by blending.",
     {{"group", {64, 32, 16}}}},
    {"shallow",
     ON_GLES,
     gles_shallow,
     "Packed partial histograms as in deep, but counters are picked by comparison, so that they "
     "stay in a GPU's registers.",
     {{"group", {16, 8, 4}}}},
    {"sorted",
     ON_GATHER,
     gather_sorted,
     "The bin numbers are merge-sorted into runs, and each bin finds its count by bisection.",
     {{"group", {32, 16, 8}}}},
    {"replicated",
     ON_SCATTER,
     scatter_replicated,
     "One point for each value, dealt over copies of the bins so that few queue for one pixel.",
     {{"replicas", {32, 8, 128}}}},
    {"textbook", ON_COMPUTE, vulkan_textbook, "One global atomic add for each value."},
    {"serial", ON_COMPUTE, vulkan_serial,
     "Each invocation counts a long run into a private table, with no atomics in the loop."},
    {"wide",
     ON_COMPUTE,
     vulkan_wide,
     "Each workgroup counts into copies of the bins in shared memory, or for many bins into a "
     "cache of them, and adds that to the result once.",
     {{"lanes", {256, 128, 512}}, {"quads", {16, 8, 32}}, {"copies", {8, 1, 4, 16}}}},
    {"tuned", ON_CPU, cpu, "Bins found in vectors, and counted into private tables on each core."},
    {0},
};

const char *histogram_pick(const Problem *problem, const Caps *caps)
{
    if (runs_compute(caps)) {
        if (!caps->software)
            return "wide";
        return private_tables_pay(problem, caps, problem->bins, 1) ? "serial" : "textbook";
    }
    size_t slices = div_up(problem->bins, 4 * (size_t)(caps->software ? caps->max_group : 16));
    if (caps->backend != BACKEND_SCATTER && slices > MAX_PACKED_SLICES)
        return "sorted";
    if (!caps->software)
        return caps->backend == BACKEND_SCATTER ? "replicated" : "shallow";
    // A point costs a software driver more than sorting does, and replicas gain it nothing.
    return slices <= 2 * (size_t)MAX_PACKED_SLICES ? "deep" : "textbook";
}
