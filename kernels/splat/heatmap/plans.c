// The textbook variants spread each point. The others add it to its own cell alone, and then blur.
#include "kernels/common/fold/fold.h"
#include "kernels/common/gather/gather.h"
#include "kernels/common/sort/sorting.h"
#include "kernels/common/workgroup/counting.h"
#include "kernels/common/workgroup/tiles.h"
#include "kernels/splat/heatmap/heatmap.h"

enum {
    TILE_SIDE = 4,
    TILE_CELLS = TILE_SIDE * TILE_SIDE,
    SUM_BLOCK = 256,       // sorted weights are summed in blocks, and those again
    GREATEST_BLOCK = 64,   // the points whose greatest weight one invocation finds
    BLEND_BATCH = 1 << 17, // digits of up to 128 then sum to at most 2^24
    MAX_CHUNKS = 2048,     // each rounds the totals once more
    DISPATCH_ATOMICS = 1 << 26,
};

enum { SPREADS = 1 }; // a mode

// The order of the cells while points are added to them; see cell_order.glsl.
typedef struct {
    ArrayId points;
    bool tiled;
    size_t pitch; // the cells in a row, padding included
    size_t cells;
} Grid;

static Grid start(const Build *build, bool tiled, size_t pitch)
{
    const Problem *problem = build->problem;
    Plan *plan = build->plan;
    size_t side = tiled ? TILE_SIDE : 1;
    Grid grid = {.points = input_array(build, "points", 0, POINT_WORDS * problem->n, 4),
                 .tiled = tiled,
                 .pitch = round_up(pitch, side)};
    grid.cells = grid.pitch * round_up(problem->grid_height, side);
    plan_define(plan, "BILINEAR", false);
    plan_define(plan, "TILED", tiled);
    plan_constant(plan, "grid_width", problem->grid_width);
    plan_constant(plan, "grid_height", problem->grid_height);
    plan_constant(plan, "pitch", (uint32_t)grid.pitch);
    plan_constant(plan, "point_count", (uint32_t)problem->n);
    plan_constant(plan, "radius", problem->radius);
    plan_constant(plan, "falloff_bits", float_to_word(heatmap_falloff(problem)));
    return grid;
}

static Grid start_for_blur(const Build *build)
{
    return start(build, build->problem->radius > 0, build->problem->grid_width);
}

// A vertex costs a software driver much, but many cells' loads would fill a GPU's registers.
static unsigned cells_each(const Build *build)
{
    return runs_on(build->caps, ON_VERTEX) && build->caps->software
               ? MIN(build->caps->max_group, 32)
               : 4;
}

// The most cells of the grid that one point spreads over.
static size_t cells_reached(const Problem *problem)
{
    size_t side = 2 * problem->radius + 1;
    return MIN(side, problem->grid_width) * MIN(side, problem->grid_height);
}

static void finish(const Build *build, Grid grid, ArrayId sums)
{
    const Problem *problem = build->problem;
    for (uint32_t axis = 0; grid.tiled && axis < 2; axis++)
        sums = add_gather(build,
                          (Step){.target = scratch_array(build, "blurred", grid.cells, TILE_CELLS),
                                 .bindings = {{"values", sums}},
                                 .shader = "splat/heatmap/blur.glsl",
                                 .defines = {{"ALONG_ROWS", axis == 0}},
                                 .work = (uint64_t)grid.cells * (problem->radius + 1)});
    if (grid.tiled || grid.pitch != problem->grid_width) {
        PlanArray rows = gathered("grid", splat_cells(problem), cells_each(build));
        sums = add_gather(build, (Step){.target = plan_array(build->plan, rows),
                                        .bindings = {{"values", sums}},
                                        .shader = "splat/heatmap/to_rows.glsl",
                                        .defines = {{"CELLS", rows.group}}});
    }
    plan_output(build->plan, sums, splat_cells(problem));
}

static void gather_textbook(const Build *build)
{
    Grid grid = start(build, false, build->problem->grid_width);
    Step step = {.bindings = {{"points", grid.points}},
                 .shader = "splat/heatmap/fragment_feedback_each_cell.glsl"};
    finish(build, grid, count_in_each_cell(build, step, grid.cells));
    if (plan_passes(build->plan) > MAX_CHUNKS)
        plan_lacks(build->plan, "needs over %d passes, whose rounding could pass the tolerance",
                   MAX_CHUNKS);
}

static ArrayId split_points(const Build *build, Grid grid, bool weights)
{
    ArrayId column = scratch_array(build, weights ? "weights" : "cells", build->problem->n, 4);
    return PLAN_ADD(
        build->plan, .kind = STEP_GATHER, .target = column, .bindings = {{"points", grid.points}},
        .shader = "splat/heatmap/gles_split_points.glsl", .defines = {{"WEIGHTS", weights}});
}

static void gather_sorted(const Build *build)
{
    size_t n = build->problem->n;
    Grid grid = start_for_blur(build);
    ArrayId cells = split_points(build, grid, false);
    ArrayId weights = split_points(build, grid, true);
    SortedRuns sorted = sort_pairs(build, cells, &weights, n, grid.cells);

    fold_define(build, REDUCE_SUM, TYPE_F32);
    Fold fold = {.values = weights, .count = n, .block = SUM_BLOCK, .results = 1};
    ArrayId blocks = fold_gles(build, fold);
    ArrayId superblocks = fold_gles(build, fold_above(fold, blocks));
    Step search = {
        .bindings = {[1] = {"weights", weights}, {"blocks", blocks}, {"superblocks", superblocks}},
        .shader = "splat/heatmap/gles_sum_ranges.glsl",
        .defines = {{"BLOCK", SUM_BLOCK}},
        .work = 8 * (uint64_t)n};
    finish(build, grid, search_runs(build, sorted, search, div_up(grid.cells, 4), 4, TYPE_F32));
}

static ArrayId blend_greatest(const Build *build, Grid grid)
{
    ArrayId greatest = PLAN_ARRAY(build->plan, .name = "greatest", .words = 1, .group = 1,
                                  .format = FORMAT_FLOAT32);
    return PLAN_ADD(build->plan, .kind = STEP_SCATTER, .target = add_clear(build, greatest),
                    .bindings = {{"points", grid.points}},
                    .extent = div_up(build->problem->n, GREATEST_BLOCK), .blend = BLEND_MAX,
                    .shader = "splat/heatmap/scatter_greatest.glsl",
                    .defines = {{"BLOCK", GREATEST_BLOCK}});
}

static void blend_digits(const Build *build, Grid grid, bool sprites)
{
    size_t n = build->problem->n;
    uint64_t reached = sprites ? cells_reached(build->problem) : 1;
    unsigned group = cells_each(build);
    ArrayId greatest = blend_greatest(build, grid);
    ArrayId digits = PLAN_ARRAY(build->plan, .name = "digits", .words = 4 * grid.cells,
                                .format = FORMAT_FLOAT32, .row_groups = sprites ? grid.pitch : 0);
    PingPong sums = {.shape = {.name = "sums", .words = grid.cells, .group = group}};
    ArrayId total = add_clear(build, ping_pong_next(build, &sums));
    for (size_t first = 0; first < n; first += BLEND_BATCH) {
        size_t count = MIN(BLEND_BATCH, n - first);
        PLAN_ADD(build->plan, .kind = STEP_SCATTER, .target = add_clear(build, digits),
                 .bindings = {{"points", grid.points}, {"greatest", greatest}}, .extent = count,
                 .blend = BLEND_ADD, .sprite_side = sprites ? 2 * build->problem->radius + 1 : 0,
                 .shader = "splat/heatmap/scatter_add.glsl", .defines = {{"SPREADS", sprites}},
                 .constants = {{"first_point", (uint32_t)first}},
                 .work = count * (4 * reached + POINT_WORDS));
        ArrayId earlier = total;
        total = ping_pong_next(build, &sums);
        PLAN_ADD(build->plan, .kind = STEP_GATHER, .target = total,
                 .bindings = {{"digits", digits},
                              {"earlier", earlier, .stream = group},
                              {"greatest", greatest}},
                 .shader = "splat/heatmap/scatter_to_floats.glsl",
                 .defines = {{"QUADS", group / 4}});
    }
    finish(build, grid, total);
}

static void blend_and_blur(const Build *build)
{
    if (build->caps->blends_float32) {
        blend_digits(build, start_for_blur(build), false);
        return;
    }
    plan_note_path(build->plan, "collision-free points that sort, as no format blends f32 sums");
    Build sorting = *build;
    sorting.knobs = (Symbol[]){{"group", 16}, {0}};
    gather_sorted(&sorting);
}

static void blend_sprites(const Build *build)
{
    const Problem *problem = build->problem;
    const Caps *caps = build->caps;
    size_t pitch = (size_t)1 << g_bit_storage(MAX(problem->grid_width, 4) - 1);
    if (caps->blends_float32 && 2 * problem->radius + 1 <= caps->max_point_size &&
        MAX(pitch, problem->grid_height) <= caps->max_texture_side) {
        blend_digits(build, start(build, false, pitch), true);
        return;
    }
    plan_note_path(
        build->plan,
        "no sprites, which need float32 blending, wide points and the grid in one texture");
    blend_and_blur(build);
}

static void compute_atomics(const Build *build)
{
    const Problem *problem = build->problem;
    bool spreads = build->variant->mode == SPREADS;
    Grid grid = spreads ? start(build, false, problem->grid_width) : start_for_blur(build);
    size_t lanes = textbook_lanes(build);
    Binding points = {"points", grid.points, .stream = POINT_WORDS};
    Binding greatest = {"greatest", cleared_array(build, "greatest", 1)};
    add_tiles(build,
              (Step){.bindings = {points, greatest},
                     .shader = "splat/heatmap/compute_greatest.comp",
                     .defines = {{"BLOCK", GREATEST_BLOCK}}},
              problem->n, lanes * GREATEST_BLOCK);

    size_t reached = spreads ? cells_reached(problem) : 1;
    size_t groups = DISPATCH_ATOMICS / (lanes * reached);
    ArrayId wide = cleared_array(build, "sums", 2 * grid.cells);
    add_tiles_capped(
        build,
        (Step){.bindings = {points, greatest, {"sums", wide}},
               .shader = "splat/heatmap/compute_add.comp",
               .defines = {{"SPREADS", spreads}},
               .work = (uint64_t)MIN(problem->n, groups * lanes) * (reached + POINT_WORDS)},
        problem->n, lanes, groups);
    finish(build, grid,
           add_gather(build, (Step){.target = scratch_array(build, "floats", grid.cells, 1),
                                    .bindings = {{"values", wide}, {"other", greatest.array}},
                                    .shader = "splat/heatmap/compute_to_floats.glsl"}));
}

const Variant heatmap_variants[] = {
    VARIANT(.name = "textbook", .backends = ON_GATHER, .build = gather_textbook,
            .description =
                "Each cell reads every point and keeps its own share: n times cells work."),
    VARIANT(.name = "sorted", .backends = ON_GATHER, .suits = SUITS_BOTH, .build = gather_sorted,
            .description = "Points are merge-sorted by cell, each cell finds and sums its own "
                           "weights, and the grid is blurred along each axis.",
            .knobs = {{"group", {32, 16, 8}}}),
    VARIANT(.name = "textbook", .backends = ON_SCATTER, .build = blend_sprites,
            .description = "One Gaussian sprite for each point, blended into a float target, as "
                           "mapping libraries draw it."),
    VARIANT(.name = "blurred", .backends = ON_SCATTER, .suits = SUITS_BOTH, .build = blend_and_blur,
            .description = "Each point blends its weight into one pixel, and the grid is then "
                           "blurred along each axis."),
    VARIANT(.name = "textbook", .backends = ON_COMPUTE, .build = compute_atomics, .mode = SPREADS,
            .description =
                "Each point makes one fixed-point atomic add for every cell that it reaches."),
    VARIANT(.name = "blurred", .backends = ON_COMPUTE, .suits = SUITS_BOTH,
            .build = compute_atomics,
            .description = "Each point makes one fixed-point atomic add, and the grid is then "
                           "blurred along each axis."),
    VARIANT(.name = "tuned", .backends = ON_CPU, .build = heatmap_plan_cpu,
            .description = "Weights added to a private grid on each core, and then blurred along "
                           "each axis in vectors."),
    {0},
};
