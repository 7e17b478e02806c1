#include "kernels/common/boundaries.h"
#include "kernels/splat/heatmap/heatmap.h"

#define NOT_BY_CELL "^(?!(fragment|feedback)/textbook)"
#define ONLY_TUNED "/tuned"
// Sorting is slow to compile, and scatter falls back on the same passes as feedback has.
#define ON_WEAK_DEVICES "^(?!feedback).*/tuned|scatter/textbook"

static Problem heat(uint32_t width, uint32_t height, uint32_t radius)
{
    return (Problem){.op = SPLAT_HEATMAP,
                     .type = TYPE_F32,
                     .grid_width = width,
                     .grid_height = height,
                     .radius = radius};
}

// With no radius, each case is run again on whole weights and compared exactly.
static void cover_sums(Coverage *coverage)
{
    const Problem small = heat(5, 4, 0);
    COVER(coverage, SIZES(1, 2, 3, 33, 257, 4097), .problem = small, .variants = EACH_ALGORITHM);
    COVER(coverage, SIZES(1021), .problem = small, .dist = DIST_EDGES);
    // Added one by one, these drift past the tolerance. They also fill two batches of blending.
    COVER(coverage, SIZES((1 << 17) + 1), .problem = heat(1, 1, 0), .dist = DIST_CONSTANT,
          .variants = "/(textbook|tuned)");
    // A run of sorted points as long as its positions allow, with blocks of blocks in one cell; and
    // cells that need two sorts.
    for (Dist dist = DIST_CLUSTERED; dist <= DIST_CONSTANT; dist++)
        COVER(coverage, SIZES(65537), .problem = heat(256, 256, 0), .dist = dist,
              .variants = "fragment/tuned");
    COVER(coverage, SIZES(32771), .problem = heat(257, 256, 0), .backends = ON_GATHER | ON_CPU,
          .variants = ONLY_TUNED);
}

static void cover_spreading(Coverage *coverage)
{
    const Problem plain = heat(31, 17, 8);
    COVER(coverage, SIZES(509), .problem = plain, .is_core = true);
    for (Dist dist = DIST_CLUSTERED; dist < DIST_COUNT; dist++)
        COVER(coverage, SIZES(251), .problem = plain, .dist = dist, .variants = EACH_ALGORITHM);
    // Few points, so that each one's last cell shows: either side of a tile, and past the grid.
    const Problem shapes[] = {heat(1, 7, 1),   heat(3, 5, 2),  heat(16, 16, 4),
                              heat(41, 25, 5), heat(5, 3, 64), heat(150, 133, 64)};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++)
        COVER(coverage, SIZES(7), .problem = shapes[i], .variants = EACH_ALGORITHM);

    for (CapsProfile caps = CAPS_HALF; caps < CAPS_COUNT; caps++)
        COVER(coverage, SIZES(2053), .problem = plain, .caps = caps, .variants = ON_WEAK_DEVICES);
    COVER(coverage, SIZES(22003), .problem = heat(67, 63, 3), .caps = CAPS_TINY,
          .variants = ON_WEAK_DEVICES);
}

void heatmap_cover(Coverage *coverage)
{
    cover_sums(coverage);
    cover_spreading(coverage);
    COVER(coverage, SIZES(500000), .problem = heat(256, 256, 25), .dist = DIST_CONSTANT,
          .level = LEVEL_FULL, .variants = "/tuned|scatter/textbook");
    COVER(coverage, SIZES((1 << 21) + 1), .problem = heat(1920, 1080, 3), .level = LEVEL_FULL,
          .variants = NOT_BY_CELL);
    COVER(coverage, SIZES(PAST_FLOAT_INTEGERS), .problem = heat(1, 1, 0), .dist = DIST_CONSTANT,
          .level = LEVEL_FULL, .variants = ONLY_TUNED);
}
