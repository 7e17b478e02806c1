#include "kernels/common/boundaries.h"
#include "kernels/reduce/reduce.h"

static void cover_each_op(Coverage *coverage)
{
    for (unsigned op = REDUCE_SUM; op <= REDUCE_MAX; op++) {
        for (ElementType type = TYPE_U32; type <= TYPE_F32; type++) {
            const Problem problem = {op, type};
            coverage_sizes(coverage, (Covered){problem}, SIZES(10007));
            coverage_sizes(coverage, (Covered){problem, DIST_RAMP}, SIZES(10002));
            coverage_sizes(coverage, (Covered){problem, DIST_EDGES}, SIZES(10009));
            coverage_sizes(coverage, (Covered){problem, DIST_CONSTANT}, SIZES(10037));
        }
        // Single awkward floats: subnormals, a NaN alone, -0 and the infinities.
        for (uint32_t pattern = 0; op != REDUCE_SUM && pattern < 20; pattern += 3)
            coverage_sizes(coverage, (Covered){{op, TYPE_F32}, DIST_EDGES, 3 * pattern + 1},
                           SIZES(1));
    }
}

// Constant integers fill every limb, so these sizes lie either side of each batch and round.
static void cover_blending(Coverage *coverage)
{
    const Problem sum = {REDUCE_SUM, TYPE_U32};
    coverage_sizes(coverage, (Covered){sum, DIST_CONSTANT, .backends = ON_SCATTER},
                   SIZES(65793, 65794, 131587));
    coverage_sizes(coverage,
                   (Covered){sum, DIST_CONSTANT, .caps = CAPS_HALF, .variants = EACH_ALGORITHM},
                   SIZES(682, 683, 2049, 174593));
    coverage_sizes(coverage, (Covered){sum, DIST_CONSTANT, .caps = CAPS_BYTE},
                   SIZES(85, 86, 21760, 21761));
    for (CapsProfile caps = CAPS_HALF; caps <= CAPS_BYTE; caps++) {
        coverage_sizes(coverage, (Covered){{REDUCE_SUM, TYPE_F32}, .caps = caps}, SIZES(4099));
        coverage_sizes(coverage, (Covered){{REDUCE_MIN, TYPE_F32}, .caps = caps}, SIZES(4099));
        coverage_sizes(coverage, (Covered){{REDUCE_MAX, TYPE_I32}, DIST_CLUSTERED, .caps = caps},
                       SIZES(4099));
    }
}

void reduce_cover(Coverage *coverage)
{
    const Problem real = {REDUCE_SUM, TYPE_F32};
    const Problem whole = {REDUCE_SUM, TYPE_U32};
    coverage_sizes(coverage, (Covered){real, .level = LEVEL_QUICK}, SIZES(1, 257, 4099));
    coverage_sizes(coverage, (Covered){whole, DIST_RAMP, .level = LEVEL_QUICK}, SIZES(10002));
    coverage_sizes(coverage, (Covered){{REDUCE_MIN, TYPE_F32}, DIST_RAMP, .level = LEVEL_QUICK},
                   SIZES(1021));
    coverage_sizes(coverage, (Covered){whole, .variants = EACH_ALGORITHM}, BOUNDARY_SIZES);
    coverage_sizes(coverage, (Covered){real}, SIZES(64, 65, 4096, 4097, 65537, 262145));
    coverage_sizes(coverage, (Covered){real, DIST_CLUSTERED}, SIZES(2053));
    cover_each_op(coverage);
    cover_blending(coverage);
    coverage_sizes(coverage, (Covered){whole, .caps = CAPS_TINY}, TINY_SIZES);
    coverage_sizes(coverage, (Covered){real, .caps = CAPS_BASIC}, SIZES(257, 65537));

    coverage_sizes(coverage, (Covered){real, DIST_CONSTANT, .variants = "/tuned"},
                   SIZES((1 << 22) + 1));
    coverage_sizes(coverage, (Covered){whole, .level = LEVEL_FULL},
                   SIZES(PAST_FLOAT_HALVES, PAST_WORKGROUPS));
    coverage_sizes(coverage, (Covered){real, DIST_CONSTANT, .level = LEVEL_FULL},
                   SIZES(PAST_FLOAT_INTEGERS));
    coverage_sizes(
        coverage,
        (Covered){{REDUCE_MAX, TYPE_U32}, DIST_RAMP, .level = LEVEL_FULL, .variants = NOT_TEXTBOOK},
        SIZES(PAST_STORAGE_RANGE, (1 << 26) + 1));
}
