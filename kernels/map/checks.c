#include "kernels/common/boundaries.h"
#include "kernels/map/map.h"

void map_cover(Coverage *coverage)
{
    const Problem axpy = {MAP_AXPY, TYPE_F32};
    const Problem copy = {MAP_COPY, TYPE_U32};
    coverage_sizes(coverage, (Covered){axpy, .level = LEVEL_QUICK}, SIZES(1, 257, 4099));
    coverage_sizes(coverage, (Covered){copy, DIST_EDGES, .level = LEVEL_QUICK}, SIZES(2400));
    coverage_sizes(coverage, (Covered){axpy, .variants = EACH_ALGORITHM}, BOUNDARY_SIZES);

    for (unsigned op = MAP_AXPY; op <= MAP_COPY; op++) {
        for (ElementType type = TYPE_U32; type <= TYPE_F32; type++) {
            coverage_sizes(coverage, (Covered){{op, type}}, SIZES(3, 1021));
            coverage_sizes(coverage, (Covered){{op, type}, DIST_EDGES}, SIZES(12289));
        }
    }
    for (Dist dist = DIST_CLUSTERED; dist <= DIST_RAMP; dist++)
        coverage_sizes(coverage, (Covered){axpy, dist}, SIZES(2053));
    coverage_sizes(coverage, (Covered){copy, .caps = CAPS_TINY}, TINY_SIZES);
    coverage_sizes(coverage, (Covered){axpy, .caps = CAPS_BASIC}, SIZES(4099));

    // Past one draw of vertices, what floats can index, and what one dispatch or binding can hold.
    coverage_sizes(coverage, (Covered){copy, .variants = "(feedback|scatter)/textbook"},
                   SIZES((1 << 20) + 1));
    coverage_sizes(coverage, (Covered){copy, .variants = "(feedback|scatter)/tuned"},
                   SIZES(PAST_FLOAT_HALVES));
    coverage_sizes(coverage, (Covered){copy, .variants = "(fragment|" COMPUTE ")/textbook"},
                   SIZES(PAST_FLOAT_INTEGERS));
    coverage_sizes(coverage, (Covered){copy, .variants = COMPUTE "/tuned"},
                   SIZES(PAST_STORAGE_RANGE));
    coverage_sizes(coverage, (Covered){copy, .level = LEVEL_FULL},
                   SIZES(PAST_FLOAT_HALVES, PAST_WORKGROUPS, PAST_FLOAT_INTEGERS));
    coverage_sizes(coverage, (Covered){axpy, .level = LEVEL_FULL, .variants = NOT_TEXTBOOK},
                   SIZES(PAST_STORAGE_RANGE, (1 << 26) + 1));
}
