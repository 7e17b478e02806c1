#include "kernels/common/boundaries.h"
#include "kernels/splat/splat.h"

#define NOT_BY_CELL "^(?!(fragment|feedback)/textbook)"

static Problem on_grid(unsigned op, uint32_t width, uint32_t height)
{
    return (Problem){.op = op, .type = TYPE_F32, .grid_width = width, .grid_height = height};
}

static void cover_op(Coverage *coverage, unsigned op)
{
    const Problem small = on_grid(op, 5, 4);
    Level level = op == SPLAT_BILINEAR ? LEVEL_QUICK : LEVEL_DEFAULT;
    COVER(coverage, SIZES(9, 1021), .problem = small, .dist = DIST_EDGES, .level = level);
    for (Dist dist = DIST_UNIFORM; dist < DIST_COUNT; dist++)
        COVER(coverage, SIZES(2053), .problem = on_grid(op, 31, 17), .dist = dist);

    // Rows of awkward lengths, and either side of each kind of table.
    static const uint32_t grids[][2] = {{1, 1},   {1, 7},   {3, 5},   {5, 3},   {7, 1},
                                        {16, 16}, {257, 1}, {32, 32}, {41, 25}, {2, 2049}};
    for (size_t i = 0; i < G_N_ELEMENTS(grids); i++) {
        Problem problem = on_grid(op, grids[i][0], grids[i][1]);
        COVER(coverage, SIZES(509), .problem = problem);
        COVER(coverage, SIZES(251), .problem = problem, .dist = DIST_EDGES);
    }
    COVER(coverage, SIZES(67), .problem = on_grid(op, 256, 256));
    COVER(coverage, SIZES(65537), .problem = on_grid(op, 256, 256), .dist = DIST_CLUSTERED,
          .variants = NOT_BY_CELL);
    COVER(coverage, SIZES(75001), .problem = small, .dist = DIST_CONSTANT);
    // Several chunks of several bands: with a whole band in one tile, and with runs that are
    // unalike.
    for (size_t i = 0; i < 2; i++)
        COVER(coverage, SIZES((1 << 19) + 67), .problem = on_grid(op, 301, 211),
              .dist = i ? DIST_RAMP : DIST_CONSTANT, .variants = "/(tiled|sorted)");
    for (CapsProfile caps = CAPS_HALF; caps <= CAPS_BYTE; caps++) {
        COVER(coverage, SIZES(2049, 75001), .problem = small, .dist = DIST_CONSTANT, .caps = caps);
        COVER(coverage, SIZES(4097), .problem = small, .dist = DIST_WHOLE, .caps = caps);
        COVER(coverage, SIZES(4099), .problem = on_grid(op, 31, 17), .caps = caps);
    }
    COVER(coverage, SIZES(1 << 17, (1 << 17) + 1), .problem = on_grid(op, 31, 17),
          .caps = CAPS_HALF, .variants = "/replicated");
    COVER(coverage, SIZES((1 << 20) + 1), .problem = on_grid(op, 1920, 1080), .level = LEVEL_FULL,
          .variants = NOT_BY_CELL);
}

void splat_cover(Coverage *coverage)
{
    const Problem small = on_grid(SPLAT_BILINEAR, 5, 4);
    cover_op(coverage, SPLAT_BILINEAR);
    cover_op(coverage, SPLAT_NEAREST);
    COVER(coverage, SIZES(1, 4099), .problem = small, .level = LEVEL_QUICK);
    COVER(coverage, BOUNDARY_SIZES, .problem = small, .variants = EACH_ALGORITHM);
    COVER(coverage, SIZES(8193, 131073), .problem = small, .caps = CAPS_TINY);
    COVER(coverage, SIZES(509), .problem = on_grid(SPLAT_BILINEAR, 67, 63), .caps = CAPS_TINY,
          .variants = "/(?!serial)");
    COVER(coverage, SIZES(4099), .problem = small, .caps = CAPS_BASIC);
    COVER(coverage, SIZES((1 << 21) + 1), .problem = on_grid(SPLAT_NEAREST, 1, 1),
          .backends = ON_GATHER | ON_COMPUTE, .variants = "/(textbook|tuned)");
    // Words of moments fill at a different time in each lane, and each time takes a loop's turn.
    COVER(coverage, SIZES((1 << 21) + 1), .problem = on_grid(SPLAT_BILINEAR, 3, 5),
          .variants = "/serial");

    // Whole positions put all 256 in one cell, which then wraps.
    COVER(coverage, SIZES((1 << 24) + 1), .problem = on_grid(SPLAT_BILINEAR, 1, 1),
          .dist = DIST_WHOLE, .level = LEVEL_FULL, .variants = NOT_TEXTBOOK);
    COVER(coverage, SIZES(PAST_FLOAT_INTEGERS), .problem = on_grid(SPLAT_BILINEAR, 256, 256),
          .level = LEVEL_FULL, .variants = ONLY_TUNED_ON_GLES);
}
