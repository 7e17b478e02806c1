#include "kernels/common/boundaries.h"
#include "kernels/scan/scan.h"

#define NOT_BLENDED "^(?!scatter/textbook)"

void scan_cover(Coverage *coverage)
{
    const Problem whole = {SCAN_INCLUSIVE, TYPE_U32};
    const Problem real = {SCAN_EXCLUSIVE, TYPE_F32};
    // At 4, three passes already swap two buffers back and forth.
    coverage_sizes(coverage, (Covered){whole, .level = LEVEL_QUICK}, SIZES(1, 4, 5, 257, 4099));
    coverage_sizes(coverage, (Covered){real}, SIZES(1021));

    // Blending a scan costs 2 n log n points, so that variant stops at the smaller boundaries.
    for (const size_t *size = BOUNDARY_SIZES; *size; size++)
        coverage_sizes(coverage,
                       (Covered){whole, .variants = *size > 4097 && *size != 32769
                                                        ? NOT_BLENDED "(cpu/|.*/(?!tuned))"
                                                        : EACH_ALGORITHM},
                       SIZES(*size));

    for (unsigned op = SCAN_INCLUSIVE; op <= SCAN_EXCLUSIVE; op++) {
        for (ElementType type = TYPE_U32; type <= TYPE_F32; type++) {
            coverage_sizes(coverage, (Covered){{op, type}}, SIZES(1, 2, 1021));
            coverage_sizes(coverage, (Covered){{op, type}, DIST_EDGES}, SIZES(1031));
            coverage_sizes(coverage, (Covered){{op, type}, DIST_CONSTANT}, SIZES(1033));
        }
    }
    coverage_sizes(coverage, (Covered){real, DIST_CLUSTERED}, SIZES(4099));
    coverage_sizes(coverage, (Covered){real, .variants = NOT_TEXTBOOK}, SIZES(65537, 262145));
    coverage_sizes(coverage, (Covered){whole, .caps = CAPS_TINY, .variants = NOT_BLENDED},
                   TINY_SIZES);
    coverage_sizes(coverage, (Covered){whole, .caps = CAPS_TINY, .backends = ON_SCATTER},
                   SIZES(4097));
    coverage_sizes(coverage, (Covered){real, .caps = CAPS_BASIC, .variants = NOT_BLENDED},
                   SIZES(257, 65537));
    for (CapsProfile caps = CAPS_HALF; caps <= CAPS_BYTE; caps++) {
        coverage_sizes(coverage, (Covered){whole, DIST_CONSTANT, .caps = caps}, SIZES(1031));
        coverage_sizes(coverage, (Covered){real, .caps = caps}, SIZES(1031));
    }

    // A look-back that can hang does so only now and then.
    coverage_sizes(coverage, (Covered){whole, .runs = 200, .variants = COMPUTE "/lookback"},
                   SIZES(1 << 17));
    coverage_sizes(coverage, (Covered){real, DIST_CONSTANT, .variants = "/(tuned|lookback)"},
                   SIZES((1 << 21) + 1));
    coverage_sizes(coverage, (Covered){whole, .variants = "fragment/tuned"},
                   SIZES(PAST_FLOAT_HALVES));
    coverage_sizes(coverage, (Covered){whole, .level = LEVEL_FULL}, SIZES(65537, (1 << 18) + 1));
    coverage_sizes(coverage,
                   (Covered){whole, .level = LEVEL_FULL, .variants = COMPUTE "/|/(?!textbook)"},
                   SIZES(PAST_WORKGROUPS, PAST_STORAGE_RANGE));
    coverage_sizes(coverage,
                   (Covered){real, DIST_CONSTANT, .level = LEVEL_FULL, .variants = NOT_TEXTBOOK},
                   SIZES(PAST_FLOAT_INTEGERS));
}
