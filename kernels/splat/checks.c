#include "kernels/common/boundaries.h"
#include "kernels/splat/splat.h"

#define NOT_BY_CELL "^(?!(fragment|feedback)/textbook)"

static Problem on_grid(unsigned op, uint32_t width, uint32_t height)
{
    return (Problem){op, TYPE_F32, .grid_width = width, .grid_height = height};
}

static void cover_op(Coverage *coverage, unsigned op)
{
    const Problem small = on_grid(op, 5, 4);
    Level level = op == SPLAT_BILINEAR ? LEVEL_QUICK : LEVEL_DEFAULT;
    coverage_sizes(coverage, (Covered){small, DIST_EDGES, .level = level}, SIZES(9, 1021));
    for (Dist dist = DIST_UNIFORM; dist < DIST_COUNT; dist++)
        coverage_sizes(coverage, (Covered){on_grid(op, 31, 17), dist}, SIZES(2053));

    // Rows of awkward lengths, and either side of each kind of table.
    static const uint32_t grids[][2] = {{1, 1},   {1, 7},   {3, 5},   {5, 3},   {7, 1},
                                        {16, 16}, {257, 1}, {32, 32}, {41, 25}, {2, 2049}};
    for (size_t i = 0; i < G_N_ELEMENTS(grids); i++) {
        Problem problem = on_grid(op, grids[i][0], grids[i][1]);
        coverage_sizes(coverage, (Covered){problem}, SIZES(509));
        coverage_sizes(coverage, (Covered){problem, DIST_EDGES}, SIZES(251));
    }
    coverage_sizes(coverage, (Covered){on_grid(op, 256, 256)}, SIZES(67));
    coverage_sizes(coverage,
                   (Covered){on_grid(op, 256, 256), DIST_CLUSTERED, .variants = NOT_BY_CELL},
                   SIZES(65537));
    coverage_sizes(coverage, (Covered){small, DIST_CONSTANT}, SIZES(75001));
    for (CapsProfile caps = CAPS_HALF; caps <= CAPS_BYTE; caps++) {
        coverage_sizes(coverage, (Covered){small, DIST_CONSTANT, .caps = caps}, SIZES(2049, 75001));
        coverage_sizes(coverage, (Covered){small, DIST_WHOLE, .caps = caps}, SIZES(4097));
        coverage_sizes(coverage, (Covered){on_grid(op, 31, 17), .caps = caps}, SIZES(4099));
    }
    coverage_sizes(coverage,
                   (Covered){on_grid(op, 1920, 1080), .level = LEVEL_FULL, .variants = NOT_BY_CELL},
                   SIZES((1 << 20) + 1));
}

void splat_cover(Coverage *coverage)
{
    const Problem small = on_grid(SPLAT_BILINEAR, 5, 4);
    cover_op(coverage, SPLAT_BILINEAR);
    cover_op(coverage, SPLAT_NEAREST);
    coverage_sizes(coverage, (Covered){small, .level = LEVEL_QUICK}, SIZES(1, 4099));
    coverage_sizes(coverage, (Covered){small, .variants = EACH_ALGORITHM}, BOUNDARY_SIZES);
    coverage_sizes(coverage, (Covered){small, .caps = CAPS_TINY}, SIZES(8193, 131073));
    coverage_sizes(
        coverage,
        (Covered){on_grid(SPLAT_BILINEAR, 67, 63), .caps = CAPS_TINY, .variants = "/(?!serial)"},
        SIZES(509));
    coverage_sizes(coverage, (Covered){small, .caps = CAPS_BASIC}, SIZES(4099));
    coverage_sizes(
        coverage,
        (Covered){on_grid(SPLAT_NEAREST, 1, 1), .variants = "^(fragment|feedback|" COMPUTE ")/t"},
        SIZES((1 << 21) + 1));

    // Whole positions put all 256 in one cell, which then wraps.
    coverage_sizes(coverage,
                   (Covered){on_grid(SPLAT_BILINEAR, 1, 1), DIST_WHOLE, .level = LEVEL_FULL,
                             .variants = NOT_TEXTBOOK},
                   SIZES((1 << 24) + 1));
    coverage_sizes(coverage,
                   (Covered){on_grid(SPLAT_BILINEAR, 256, 256), .level = LEVEL_FULL,
                             .variants = COMPUTE "/|/tuned"},
                   SIZES(PAST_FLOAT_INTEGERS));
}
