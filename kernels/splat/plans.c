#include "kernels/common/blend/blending.h"
#include "kernels/common/fold/fold.h"
#include "kernels/common/sort/sorting.h"
#include "kernels/common/workgroup/counting.h"
#include "kernels/common/workgroup/tiles.h"
#include "kernels/scan/scan.h"
#include "kernels/splat/splat.h"

enum { MAX_WEIGHT = 256, MAX_MOMENT = 15 * 15, BLOCK_KEYS = 16, TILE_PLACE_BITS = 7 };

// Half floats stay exact for only some 10,000 particles a round, so past this many, blending takes
// more passes than sorting does.
enum { MAX_NARROW_BLEND = 1 << 17 };

static bool is_bilinear(const Build *build)
{
    return build->problem->op == SPLAT_BILINEAR;
}

// With a row above and a column to the left, for particles that are only partly on the grid.
static size_t padded_cells(const Problem *problem)
{
    return (size_t)(problem->grid_width + 1) * (problem->grid_height + 1);
}

// Sets splat/particle.glsl up. Returns a step that binds the positions.
static Step start(const Build *build, const char *shader, unsigned stream)
{
    const Problem *problem = build->problem;
    plan_define(build->plan, "BILINEAR", is_bilinear(build));
    plan_constant(build->plan, "grid_width", problem->grid_width);
    plan_constant(build->plan, "grid_height", problem->grid_height);
    ArrayId positions = input_array(build, "positions", 0, 2 * problem->n, 4);
    return (Step){.bindings = {{"positions", positions, .stream = stream}}, .shader = shader};
}

static void finish(const Build *build, ArrayId grid)
{
    plan_output(build->plan, grid, splat_cells(build->problem));
}

static void gather_textbook(const Build *build)
{
    Step step = start(build, "splat/fragment_feedback_each_cell.glsl", 0);
    finish(build, count_in_each_cell(build, step, splat_cells(build->problem)));
}

static void spread_moments(const Build *build, ArrayId moments, bool cumulative)
{
    // A vertex costs a software driver much, but sixteen cells' loads would fill a GPU's registers.
    unsigned group = runs_on(build->caps, ON_VERTEX) && build->caps->software ? 16 : 4;
    bool blended = plan_array_at(build->plan, moments)->format != FORMAT_WORD;
    ArrayId grid = scratch_array(build, "grid", splat_cells(build->problem), group);
    PLAN_ADD(build->plan, .kind = STEP_GATHER, .target = grid, .bindings = {{"values", moments}},
             .shader = "splat/gles_spread_moments.glsl",
             .defines = {{"BLENDED", blended}, {"CUMULATIVE", cumulative}, {"CELLS", group}});
    finish(build, grid);
}

static Keys keys_by(const Build *build, const char *shader)
{
    return (Keys){start(build, shader, 0), build->problem->n,
                  is_bilinear(build) ? 0 : splat_cells(build->problem)};
}

static void gather_sorted(const Build *build)
{
    const Problem *problem = build->problem;
    Keys keys = keys_by(build, "splat/sorted/gles_sort_keys.glsl");
    SortedRuns sorted = sort_runs(build, keys, splat_cells(problem));
    if (!is_bilinear(build)) {
        finish(build, count_sorted(build, sorted, splat_cells(problem)));
        return;
    }

    // Three series end to end, scanned as one: only differences within a series are used.
    size_t blocks = sorted.count / BLOCK_KEYS + 1;
    plan_constant(build->plan, "series_words", (uint32_t)blocks);
    ArrayId block_sums = scratch_array(build, "block_sums", 3 * blocks, 1);
    PLAN_ADD(build->plan, .kind = STEP_GATHER, .target = block_sums,
             .bindings = {{"sorted", sorted.keys}},
             .shader = "splat/sorted/gles_block_moments.glsl");
    fold_define(build, REDUCE_SUM, TYPE_U32);
    Fold series = {.values = block_sums, .count = 3 * blocks};
    ArrayId prefixes = scan_gles_blocks(build, series, true);

    Step search = {.bindings = {[1] = {"prefixes", prefixes}},
                   .shader = "splat/sorted/gles_search_moments.glsl"};
    spread_moments(
        build, search_runs(build, sorted, search, padded_cells(problem) + 1, 1, TYPE_U32), true);
}

static void gather_tiled(const Build *build)
{
    const Problem *problem = build->problem;
    size_t cells = splat_cells(problem);
    if (!is_bilinear(build)) {
        finish(build,
               count_in_tiles(build, keys_by(build, "splat/sorted/gles_sort_keys.glsl"), cells));
        return;
    }

    // A tile's sums are 8 wide, and take in one more column and row than its particles lie in.
    unsigned rows = group_knob(build) / 8 - 1;
    uint32_t across = problem->grid_width / 7 + 1, down = problem->grid_height / rows + 1;
    plan_define(build->plan, "TILE_ROWS", rows);
    plan_constant(build->plan, "tiles_across", across);
    Step weigh = {.shader = "splat/sorted/gles_weigh_tiles.glsl",
                  .defines = {{"PACKED", rows + 1}}};
    ArrayId tiles = sum_tiles(build, keys_by(build, "splat/sorted/gles_tile_keys.glsl"), weigh,
                              (size_t)across * down, 2 * TILE_PLACE_BITS);
    finish(build,
           PLAN_ADD(build->plan, .kind = STEP_GATHER,
                    .target = scratch_array(build, "grid", cells, 4),
                    .bindings = {{"tiles", tiles}}, .shader = "splat/sorted/gles_join_tiles.glsl"));
}

static void blend_contributions(const Build *build)
{
    BlendedSum sum = {.points = start(build, "splat/scatter_points.glsl", 0),
                      .count = build->problem->n * (is_bilinear(build) ? 4 : 1),
                      .cells = splat_cells(build->problem),
                      .values = 1,
                      .max_value = is_bilinear(build) ? MAX_WEIGHT : 1,
                      .replicas = blend_replicas(build, padded_cells(build->problem))};
    finish(build, blend_sum(build, sum));
}

static void blend_moments(const Build *build)
{
    const Problem *problem = build->problem;
    if (!is_bilinear(build)) {
        blend_contributions(build);
        return;
    }
    BlendedSum sum = {.points = start(build, "splat/scatter_moments.glsl", 0),
                      .count = problem->n,
                      .cells = padded_cells(problem),
                      .values = 4,
                      .max_value = MAX_MOMENT,
                      .reads_limbs = true,
                      .replicas = blend_replicas(build, padded_cells(build->problem))};
    spread_moments(build, blend_sum(build, sum), false);
}

static void blend_replicated(const Build *build)
{
    if (build->caps->blends_float32 || build->problem->n <= MAX_NARROW_BLEND) {
        blend_moments(build);
        return;
    }
    plan_note_path(build->plan, "collision-free points that sort, as no format blends f32 sums");
    Build sorting = *build;
    sorting.knobs = (Symbol[]){{"group", 16}, {0}};
    gather_sorted(&sorting);
}

static void compute_textbook(const Build *build)
{
    size_t lanes = textbook_lanes(build);
    Step step = start(build, "splat/compute_global_atomics.comp", 2);
    finish(build, count_with_atomics(build, step, lanes, splat_cells(build->problem)));
}

static void compute_wide(const Build *build)
{
    Step step = start(build, "splat/compute_wide.comp", 2);
    finish(build, count_in_shared_memory(build, step, splat_cells(build->problem)));
}

static void compute_serial(const Build *build)
{
    Step step = start(build, "splat/serial/compute_add.comp", 2);
    const Problem *problem = build->problem;
    if (!is_bilinear(build)) {
        finish(build, count_in_private_tables(build, step, splat_cells(problem), 1));
        return;
    }
    Tables moments = private_tables(build, padded_cells(problem));
    // One for each workgroup, or the cores would fight over a crowded cell.
    Tables grids = cleared_tables(build, "grids", splat_cells(problem),
                                  moments.count / serial_width(build->caps));
    Step spread = {.bindings = {[1] = {"grids", grids.array}},
                   .shader = "splat/serial/compute_spread_moments.comp"};
    step.bindings[2] = spread.bindings[1];
    add_symbol(step.constants, "grid_words", grids.words);
    add_symbol(step.defines, "STRIDE", 4); // the most that the shader has room for
    // A quad's share of the loops: of two turns for its stride, and of one for each word that fills
    // in any of sixteen lanes.
    fill_private_tables(build, step, moments, 3);
    read_tables(build, spread, moments);
    finish(build, sum_tables(build, grids));
}

const Variant splat_variants[] = {
    VARIANT(.name = "textbook", .backends = ON_GATHER, .build = gather_textbook,
            .description =
                "Each cell reads every particle and keeps its own share: n times cells work."),
    VARIANT(.name = "sorted", .backends = ON_GATHER, .suits = SUITS_BOTH, .build = gather_sorted,
            .description = "Particles are merge-sorted by cell. Prefix sums of their fractions and "
                           "a bisection give each cell's moments, from which it and its neighbours "
                           "take their weights.",
            .knobs = {{"group", {64, 32, 16, 8}}}),
    VARIANT(.name = "tiled", .backends = ON_GLES, .suits = SUITS_SOFTWARE, .build = gather_tiled,
            .description = "Particles are merge-sorted by tile into short runs. Each invocation "
                           "finds its own tile in those, and adds up its weights in registers.",
            .knobs = {{"group", {64, 32, 16}}}),
    VARIANT(.name = "textbook", .backends = ON_SCATTER, .build = blend_contributions,
            .description = "One point for each contribution, blended into its cell, in batches "
                           "that stay exact."),
    VARIANT(.name = "moments", .backends = ON_SCATTER, .suits = SUITS_SOFTWARE,
            .build = blend_moments,
            .description = "One point for each particle blends 1, a, b and ab into its cell, and a "
                           "last pass turns those sums into the four neighbours' weights."),
    VARIANT(.name = "replicated", .backends = ON_SCATTER, .suits = SUITS_HARDWARE,
            .build = blend_replicated,
            .description = "One point for each particle as in moments, dealt over copies of the "
                           "grid so that a cluster does not queue for a few pixels.",
            .knobs = {{"replicas", {4, 2, 16}}}),
    VARIANT(.name = "textbook", .backends = ON_COMPUTE, .build = compute_textbook,
            .description = "One global atomic add for each contribution."),
    VARIANT(.name = "serial", .backends = ON_COMPUTE, .suits = SUITS_SOFTWARE,
            .build = compute_serial,
            .description = "Each invocation adds a long run of particles onto a private grid, with "
                           "no atomics in the loop."),
    VARIANT(.name = "wide", .backends = ON_COMPUTE, .suits = SUITS_HARDWARE, .build = compute_wide,
            .description = "Atomics go through a cache of cells in shared memory, which soaks up "
                           "clustered particles.",
            .knobs = {{"lanes", {256, 128, 512}}, {"quads", {8, 4, 16}}}),
    VARIANT(.name = "tuned", .backends = ON_CPU, .build = splat_plan_cpu,
            .description =
                "Cells and weights found in vectors, added to a private grid on each core."),
    {0},
};
