#include "kernels/common/blend/blending.h"
#include "kernels/common/sort/sorting.h"
#include "kernels/common/workgroup/counting.h"
#include "kernels/common/workgroup/tiles.h"
#include "kernels/histogram/binning.h"
#include "kernels/histogram/histogram.h"

enum {
    // llvmpipe waits for memory at each RGBA8 texel, unless its lanes load neighbouring ones.
    PIXEL_LANES = 8,
    SPAN_WORDS = 8,      // the counters of 32 bins
    CHUNK = 240,         // no 8-bit counter can overflow
    SHARED_WORDS = 4096, // the shared memory that Vulkan promises
    COPIES_WORDS = 2048, // more would halve the waves in flight on AMD and Adreno
};

enum { FOR_GPU = 1 }; // a mode

#define EACH_BIN "histogram/fragment_feedback_each_bin.glsl"

// Draws read pixels from an ordinary RGBA8 texture, as a video frame or a canvas arrives.
static Binding bind_values(const Build *build, unsigned group, unsigned stream)
{
    size_t n = build->problem->n;
    if (build->problem->type != TYPE_RGBA8 || runs_compute(build->caps))
        return (Binding){"values", input_array(build, "values", 0, n, group), .stream = stream};
    return (Binding){"values", PLAN_ARRAY(build->plan, .name = "pixels", .role = ARRAY_INPUT,
                                          .words = n, .group = 1, .format = FORMAT_BYTES)};
}

// Sets histogram/binning.glsl up. Returns a step that binds the values, and the edges if the
// shader reads them.
static Step start(const Build *build, const char *shader, unsigned group, unsigned stream)
{
    const Problem *problem = build->problem;
    Plan *plan = build->plan;
    g_autofree uint32_t *edges = g_new(uint32_t, problem->bins + 1);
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

    Step step = {.bindings = {bind_values(build, group, stream)}, .shader = shader};
    // A compute shader's second binding is for the counts.
    if (binning.rule >= BINNING_GUESS || g_str_equal(shader, EACH_BIN))
        step.bindings[runs_compute(build->caps) ? 2 : 1] =
            (Binding){"edges", PLAN_ARRAY(plan, .name = "edges", .role = ARRAY_TABLE,
                                          .words = problem->bins + 1, .group = 1,
                                          .table = g_steal_pointer(&edges))};
    return step;
}

static void finish(const Build *build, ArrayId counts)
{
    plan_output(build->plan, counts, histogram_cells(build->problem));
}

static void gather_textbook(const Build *build)
{
    Step step = start(build, EACH_BIN, 1, 0);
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

// Has `count` read each row's values as bytes, in place of the pixels. Returns a row's length.
static size_t split_pixels(const Build *build, Step *count)
{
    unsigned rows = histogram_rows(build->problem);
    // A vertex costs a software driver much, so there it takes several blocks.
    unsigned group = runs_on(build->caps, ON_VERTEX) ? MIN(build->caps->max_group, 32) : 4 * rows;
    size_t bytes = round_up(build->problem->n, (size_t)4 * group / rows * PIXEL_LANES);
    plan_define(build->plan, "BLOCKS", group / 4 / rows);
    plan_define(build->plan, "LANES", PIXEL_LANES);
    ArrayId planes = scratch_array(build, "planes", bytes / 4 * rows, group);
    PLAN_ADD(build->plan, .kind = STEP_GATHER, .target = planes, .bindings = {count->bindings[0]},
             .shader = "histogram/packed/gles_split_pixels.glsl");
    count->bindings[0].array = planes;
    add_symbol(count->defines, "TYPE", TYPE_U32);
    return bytes;
}

// Adds the pass that counts each chunk in `slices` slices of `group` words. Returns its counters.
static ArrayId count_chunks(const Build *build, size_t slices, unsigned group)
{
    const Problem *problem = build->problem;
    bool for_gpu = build->variant->mode == FOR_GPU;
    bool has_pixels = problem->type == TYPE_RGBA8;
    bool splits = has_pixels && slices > 1 && !for_gpu;
    Step count = start(build, "histogram/packed/gles_count_packed.glsl", 4, 0);
    size_t values = splits ? split_pixels(build, &count) : problem->n;
    // A GPU likes all neighbouring chunks on neighbouring texels, and a CPU a chunk in one piece.
    size_t stride = has_pixels && !splits ? PIXEL_LANES : 1;
    size_t chunks = round_up(div_up(values, CHUNK), stride);

    count.kind = STEP_GATHER;
    count.target = scratch_array(build, "counters", chunks * slices * group, group);
    // Loading a byte costs about as much as adding it to one span, a word three, and a pixel eight.
    unsigned load = has_pixels ? 8 : 3;
    count.work = (uint64_t)slices * problem->n * (group / SPAN_WORDS + (splits ? 1 : load));
    add_symbol(count.defines, "SPANS", group / SPAN_WORDS);
    add_symbol(count.defines, "CHUNK", CHUNK);
    add_symbol(count.defines, "QUADS", for_gpu ? 1 : 4); // more would fill its registers
    add_symbol(count.defines, "BYTE_PLANES", splits);
    add_symbol(count.constants, "count", problem->n);
    add_symbol(count.constants, "slices", slices);
    add_symbol(count.constants, "row_slices", slices / histogram_rows(problem));
    add_symbol(count.constants, "stride", for_gpu ? chunks : stride);
    return plan_add(build->plan, &count);
}

// Sums the chunks' 8-bit counters, of which each chunk has `words` words.
static ArrayId sum_chunks(const Build *build, ArrayId counters, size_t words)
{
    size_t chunks = array_words(build, counters) / words;
    // No 16-bit sum overflows in 256 chunks, but a GPU wants more invocations than that leaves.
    uint32_t stretch = build->caps->software ? 256 : 64;
    size_t rows = div_up(chunks, stretch);
    ArrayId sums = scratch_array(build, "counts", rows * words * 4, 16);
    PLAN_ADD(build->plan, .kind = STEP_GATHER, .target = sums, .bindings = {{"counters", counters}},
             .shader = "histogram/packed/gles_sum_packed.glsl", .defines = {{"CHUNKS", stretch}},
             .constants = {{"chunks", (uint32_t)chunks}, {"row_quads", (uint32_t)words / 4}});
    return sum_partial_counts(build, sums, rows, words, CHUNK * stretch);
}

static void packed(const Build *build)
{
    const Problem *problem = build->problem;
    // The words of counters that an invocation keeps: whole spans, and no more than the bins need.
    unsigned group = SPAN_WORDS;
    while (group < group_knob(build) && 4 * group < problem->bins)
        group *= 2;
    unsigned row_slices = (unsigned)div_up(problem->bins, 4 * (size_t)group);
    size_t slices = (size_t)row_slices * histogram_rows(problem);
    if ((uint64_t)div_up(problem->n, CHUNK) * slices * group > 2 * (uint64_t)MAX_ELEMENTS) {
        plan_lacks(build->plan, "packed counters for %u bins would be over 2 GiB", problem->bins);
        return;
    }
    ArrayId counts = sum_chunks(build, count_chunks(build, slices, group), slices * group);

    PlanPart rows = {.array = counts,
                     .words = histogram_cells(problem),
                     .run = problem->bins,
                     .stride = 4 * group * row_slices};
    if (rows.run == rows.stride || rows.run == rows.words)
        finish(build, counts);
    else
        plan_output_parts(build->plan, &rows, 1);
}

static Keys cells_as_keys(const Build *build)
{
    return (Keys){start(build, "histogram/gles_sort_keys.glsl", 4, 0),
                  build->problem->n * histogram_rows(build->problem),
                  histogram_cells(build->problem)};
}

static void gather_sorted(const Build *build)
{
    size_t cells = histogram_cells(build->problem);
    finish(build, count_sorted(build, sort_runs(build, cells_as_keys(build), cells), cells));
}

static void gather_tiled(const Build *build)
{
    finish(build, count_in_tiles(build, cells_as_keys(build), histogram_cells(build->problem)));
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
            .description = "Each invocation counts 240 values into bit-sliced 8-bit counters, 32 "
                           "bins at a time, for as many bins as it can write. Those partial "
                           "histograms are then summed, on scatter by blending.",
            .knobs = {{"group", {64, 32, 16}}}),
    VARIANT(.name = "shallow", .backends = ON_GLES, .suits = SUITS_HARDWARE, .build = packed,
            .mode = FOR_GPU,
            .description = "Packed partial histograms as in deep, but with few enough counters to "
                           "stay in a GPU's registers, and neighbours on neighbouring texels.",
            .knobs = {{"group", {16, 8, 4}}}),
    VARIANT(.name = "sorted", .backends = ON_GATHER, .suits = SUITS_BOTH, .build = gather_sorted,
            .description = "The bin numbers are merge-sorted into runs, and each bin finds its "
                           "count by bisection.",
            .knobs = {{"group", {64, 32, 16, 8}}}),
    VARIANT(.name = "tiled", .backends = ON_GLES, .suits = SUITS_SOFTWARE, .build = gather_tiled,
            .description =
                "The bin numbers are merge-sorted into short runs. Each invocation finds "
                "its own few dozen bins in those, and counts them in registers.",
            .knobs = {{"group", {64, 32, 16}}}),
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
