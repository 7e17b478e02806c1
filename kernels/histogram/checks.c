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
        coverage_sizes(coverage, (Covered){ranges[i], DIST_EDGES}, SIZES(509));
    // Finding a bin loops too, and a long run of that must not pass a driver's cap on iterations.
    for (size_t i = 0; i < 2; i++)
        coverage_sizes(coverage,
                       (Covered){binned(TYPE_F32, 255, -1, i ? 1e39 : 1), DIST_EDGES,
                                 .variants = "vulkan/serial"},
                       SIZES((1 << 20) + 1));
}

static void cover_bins(Coverage *coverage)
{
    // Either side of each slice of packed counters, each table, and each change of algorithm.
    for (const size_t *bins =
             SIZES(1, 16, 17, 64, 65, 128, 129, 255, 257, 1024, 1025, 2048, 2049, 4096, 4097);
         *bins; bins++)
        coverage_sizes(coverage, (Covered){binned(TYPE_U32, (uint32_t)*bins, 0, (double)*bins)},
                       SIZES(1021));
    coverage_sizes(coverage, (Covered){binned(TYPE_U32, 65536, 0, 65536)}, SIZES(131));
    coverage_sizes(coverage,
                   (Covered){binned(TYPE_F32, 65535, -1, 2), DIST_EDGES, .variants = NOT_BY_BIN},
                   SIZES(262147));
}

static void cover_stalls(Coverage *coverage, Problem plain)
{
    coverage_sizes(coverage, (Covered){plain, DIST_CONSTANT}, SIZES(255, 256, 2049, 4097, 65537));
    coverage_sizes(coverage, (Covered){plain, DIST_CONSTANT, .caps = CAPS_HALF},
                   SIZES(2048, 2049, 4097, 524289));
    coverage_sizes(coverage, (Covered){plain, DIST_CONSTANT, .caps = CAPS_BYTE},
                   SIZES(255, 256, 4097, 65281));
    Problem one_bin = binned(TYPE_U32, 1, 0, 1);
    coverage_sizes(
        coverage,
        (Covered){one_bin, DIST_CONSTANT, .variants = "^(?!scatter/(textbook|replicated))"},
        SIZES((1 << 21) + 1));
    coverage_sizes(coverage, (Covered){one_bin, DIST_CONSTANT, .variants = "scatter/textbook"},
                   SIZES((1 << 24) + 1));
}

void histogram_cover(Coverage *coverage)
{
    const Problem plain = binned(TYPE_U32, 256, 0, 256);
    const Problem few = binned(TYPE_U32, 16, 0, 16);
    coverage_sizes(coverage, (Covered){few, .level = LEVEL_QUICK}, SIZES(1, 257));
    coverage_sizes(coverage, (Covered){few, DIST_CONSTANT, .level = LEVEL_QUICK}, SIZES(4097));
    coverage_sizes(coverage, (Covered){binned(TYPE_F32, 7, 0, 1), DIST_EDGES}, SIZES(509));
    coverage_sizes(coverage, (Covered){few, .variants = EACH_ALGORITHM}, BOUNDARY_SIZES);
    coverage_sizes(coverage, (Covered){plain}, SIZES(AROUND(252), AROUND(252 * 64)));
    for (Dist dist = DIST_CLUSTERED; dist < DIST_COUNT; dist++)
        coverage_sizes(coverage, (Covered){plain, dist}, SIZES(2053));
    coverage_sizes(coverage, (Covered){binned(TYPE_F32, 7, 0, 1), DIST_OUTSIDE}, SIZES(2053));
    coverage_sizes(coverage, (Covered){binned(TYPE_RGBA8, 256, 0, 256)}, SIZES(2053));
    cover_ranges(coverage);
    cover_bins(coverage);
    cover_stalls(coverage, plain);
    coverage_sizes(coverage, (Covered){few, .caps = CAPS_TINY}, SIZES(4097, 16385, 131073));
    coverage_sizes(coverage,
                   (Covered){binned(TYPE_U32, 4097, 0, 4097), .caps = CAPS_TINY,
                             .variants = "/(t|rep|sor|wide)"},
                   SIZES(1021));
    coverage_sizes(coverage, (Covered){plain, .caps = CAPS_BASIC}, SIZES(4099));

    coverage_sizes(coverage, (Covered){few, DIST_CONSTANT, .level = LEVEL_FULL},
                   SIZES((1 << 24) + 1));
    coverage_sizes(coverage, (Covered){plain, .level = LEVEL_FULL, .variants = COMPUTE "/|/tuned"},
                   SIZES(PAST_WORKGROUPS, PAST_STORAGE_RANGE));
    coverage_sizes(
        coverage,
        (Covered){binned(TYPE_U32, 65536, 0, 65536), .level = LEVEL_FULL, .variants = NOT_BY_BIN},
        SIZES(PAST_FLOAT_HALVES));
}
