#include "kernels/common/boundaries.h"
#include "kernels/histogram/histogram.h"

#define NOT_BY_BIN "^(?!(fragment|feedback)/textbook|[a-z]+/(deep|shallow))"

static Problem binned(ElementType type, uint32_t bins, double lo, double hi)
{
    return (Problem){.type = type, .bins = bins, .lo = lo, .hi = hi};
}

// Each rule for finding a bin, with values on every edge and one step to either side.
static void cover_ranges(Coverage *coverage)
{
    const Problem ranges[] = {
        binned(TYPE_F32, 3, 0, 1),          binned(TYPE_F32, 6, 0, 1),
        binned(TYPE_F32, 7, -0.3, 0.7),     binned(TYPE_F32, 8, 0, 1),
        binned(TYPE_F32, 5, -1e-42, 1e-42), // subnormal edges
        binned(TYPE_F32, 9, -1e39, 1e39),   // wider than floats reach
        binned(TYPE_F32, 13, 1, 1.0000005), // more bins than values
        binned(TYPE_F32, 2, 1e39, 1e40),    // no value at all
        binned(TYPE_U32, 3, 0, 10),         binned(TYPE_U32, 7, 0, 0x1p32),
        binned(TYPE_U32, 16, 0, 0x1p32),    binned(TYPE_U32, 11, 2.5, 6.5),
        binned(TYPE_U32, 6, -100, 1e10),    binned(TYPE_I32, 7, -0x1p31, 0x1p31),
        binned(TYPE_I32, 6, -1000.25, 999), binned(TYPE_RGBA8, 7, 16, 236),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++)
        COVER(coverage, SIZES(509), .problem = ranges[i], .dist = DIST_EDGES);
    // Finding a bin loops too, and a long run of that must not pass a driver's cap on iterations.
    for (size_t i = 0; i < 2; i++)
        COVER(coverage, SIZES((1 << 20) + 1), .problem = binned(TYPE_F32, 255, -1, i ? 1e39 : 1),
              .dist = DIST_EDGES, .variants = "vulkan/serial");
}

static void cover_bins(Coverage *coverage)
{
    // Either side of each slice of packed counters, each table, and each change of algorithm.
    for (const size_t *bins = SIZES(1, 16, 17, 32, 33, 64, 65, 128, 129, 255, 257, 1024, 1025, 2048,
                                    2049, 4096, 4097);
         *bins; bins++)
        COVER(coverage, SIZES(1021),
              .problem = binned(TYPE_U32, (uint32_t)*bins, 0, (double)*bins));
    COVER(coverage, SIZES(131), .problem = binned(TYPE_U32, 65536, 0, 65536));
    // The last bin's number is also the greatest 16-bit key.
    COVER(coverage, SIZES(131), .problem = binned(TYPE_U32, 65536, 0, 65536), .dist = DIST_OUTSIDE,
          .variants = "/(sorted|tiled)");
    COVER(coverage, SIZES(262147), .problem = binned(TYPE_F32, 65535, -1, 2), .dist = DIST_EDGES,
          .variants = NOT_BY_BIN);
}

static void cover_stalls(Coverage *coverage, Problem plain)
{
    COVER(coverage, SIZES(255, 256, 2049, 4097, 65537), .problem = plain, .dist = DIST_CONSTANT);
    COVER(coverage, SIZES(2048, 2049, 4097, 524289), .problem = plain, .dist = DIST_CONSTANT,
          .caps = CAPS_HALF);
    COVER(coverage, SIZES(255, 256, 4097, 65281), .problem = plain, .dist = DIST_CONSTANT,
          .caps = CAPS_BYTE);
    Problem one_bin = binned(TYPE_U32, 1, 0, 1);
    COVER(coverage, SIZES((1 << 21) + 1), .problem = one_bin, .dist = DIST_CONSTANT,
          .variants = "^(?!scatter/(textbook|replicated))");
    COVER(coverage, SIZES((1 << 24) + 1), .problem = one_bin, .dist = DIST_CONSTANT,
          .variants = "scatter/textbook");
}

static Problem channels(uint32_t bins, double lo, double hi)
{
    Problem problem = binned(TYPE_RGBA8, bins, lo, hi);
    problem.op = HISTOGRAM_CHANNELS;
    return problem;
}

// The passes are those of `count`, so these try what the rows add. Compiling is most of the cost.
static void cover_channels(Coverage *coverage)
{
    const Problem plain = channels(256, 0, 256);
    COVER(coverage, SIZES(1021), .problem = plain, .is_core = true);
    COVER(coverage, SIZES(241), .problem = plain, .dist = DIST_CLUSTERED,
          .variants = EACH_ALGORITHM);
    COVER(coverage, SIZES(16385), .problem = plain, .dist = DIST_CONSTANT);
    // What one row drops must not land in the next. Rows end with a slice, and inside a quad.
    for (Dist dist = DIST_EDGES; dist <= DIST_OUTSIDE; dist++)
        COVER(coverage, SIZES(509), .problem = channels(128, 64, 192), .dist = dist);
    COVER(coverage, SIZES(509), .problem = channels(51, 16, 236), .dist = DIST_EDGES,
          .variants = "/(textbook|tuned|sorted|deep)");
    COVER(coverage, SIZES(509), .problem = channels(1025, 0, 256),
          .variants = "/(tuned|serial|wide)");
    for (CapsProfile caps = CAPS_TINY; caps < CAPS_COUNT; caps++)
        COVER(coverage, SIZES(4099), .problem = plain,
              .dist = caps == CAPS_TINY ? DIST_RAMP : DIST_CONSTANT, .caps = caps,
              .variants = "/tuned|scatter/textbook");
    COVER(coverage, SIZES((1 << 21) + 1), .problem = plain, .variants = "(vulkan|cpu)/tuned");

    COVER(coverage, SIZES(3840 * 2160), .problem = plain, .level = LEVEL_FULL,
          .variants = "/(tuned|wide|sorted)");
    COVER(coverage, SIZES(4099), .problem = channels(65536, 0, 256), .level = LEVEL_FULL,
          .variants = NOT_BY_BIN);
}

void histogram_cover(Coverage *coverage)
{
    const Problem plain = binned(TYPE_U32, 256, 0, 256);
    const Problem few = binned(TYPE_U32, 16, 0, 16);
    COVER(coverage, SIZES(1, 257), .problem = few, .level = LEVEL_QUICK);
    COVER(coverage, SIZES(4097), .problem = few, .dist = DIST_CONSTANT, .level = LEVEL_QUICK);
    COVER(coverage, SIZES(509), .problem = binned(TYPE_F32, 7, 0, 1), .dist = DIST_EDGES);
    COVER(coverage, BOUNDARY_SIZES, .problem = few, .variants = EACH_ALGORITHM);
    COVER(coverage, SIZES(AROUND(240), AROUND(252), AROUND(252 * 64), AROUND(240 * 256)),
          .problem = plain);
    for (Dist dist = DIST_CLUSTERED; dist < DIST_COUNT; dist++)
        COVER(coverage, SIZES(2053), .problem = plain, .dist = dist);
    COVER(coverage, SIZES(2053), .problem = binned(TYPE_F32, 7, 0, 1), .dist = DIST_OUTSIDE);
    COVER(coverage, SIZES(2053), .problem = binned(TYPE_RGBA8, 256, 0, 256));
    cover_ranges(coverage);
    cover_bins(coverage);
    cover_stalls(coverage, plain);
    cover_channels(coverage);
    COVER(coverage, SIZES(4097, 16385, 131073), .problem = few, .caps = CAPS_TINY);
    COVER(coverage, SIZES(1021), .problem = binned(TYPE_U32, 4097, 0, 4097), .caps = CAPS_TINY,
          .variants = "/(?!deep|shallow|serial)");
    COVER(coverage, SIZES(4099), .problem = plain, .caps = CAPS_BASIC);
    // Long enough for a tile of several rounds.
    COVER(coverage, SIZES((1 << 22) + 1), .problem = plain, .variants = "/wide");

    COVER(coverage, SIZES((1 << 24) + 1), .problem = few, .dist = DIST_CONSTANT,
          .level = LEVEL_FULL);
    COVER(coverage, SIZES(PAST_WORKGROUPS, PAST_STORAGE_RANGE), .problem = plain,
          .level = LEVEL_FULL, .variants = ONLY_TUNED_ON_GLES);
    COVER(coverage, SIZES(PAST_FLOAT_HALVES), .problem = binned(TYPE_U32, 65536, 0, 65536),
          .level = LEVEL_FULL, .variants = NOT_BY_BIN);
}
