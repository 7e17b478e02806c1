#include "kernels/common/boundaries.h"
#include "kernels/map/map.h"

void map_cover(Coverage *coverage)
{
    const Problem axpy = {.op = MAP_AXPY, .type = TYPE_F32};
    const Problem copy = {.op = MAP_COPY, .type = TYPE_U32};
    COVER(coverage, SIZES(1, 257, 4099), .problem = axpy, .level = LEVEL_QUICK);
    COVER(coverage, SIZES(2400), .problem = copy, .dist = DIST_EDGES, .level = LEVEL_QUICK);
    COVER(coverage, BOUNDARY_SIZES, .problem = axpy, .variants = EACH_ALGORITHM);

    for (unsigned op = MAP_AXPY; op <= MAP_COPY; op++) {
        for (ElementType type = TYPE_U32; type <= TYPE_F32; type++) {
            COVER(coverage, SIZES(3, 1021), .problem = {.op = op, .type = type});
            COVER(coverage, SIZES(12289), .problem = {.op = op, .type = type}, .dist = DIST_EDGES);
        }
    }
    for (Dist dist = DIST_CLUSTERED; dist <= DIST_RAMP; dist++)
        COVER(coverage, SIZES(2053), .problem = axpy, .dist = dist);
    COVER(coverage, TINY_SIZES, .problem = copy, .caps = CAPS_TINY);
    COVER(coverage, SIZES(4099), .problem = axpy, .caps = CAPS_BASIC);

    // Past one draw of vertices, what floats can index, and what one dispatch or binding can hold.
    COVER(coverage, SIZES((1 << 20) + 1), .problem = copy, .backends = ON_VERTEX,
          .variants = "/textbook");
    COVER(coverage, SIZES(PAST_FLOAT_HALVES), .problem = copy, .backends = ON_VERTEX,
          .variants = "/tuned");
    COVER(coverage, SIZES(PAST_FLOAT_INTEGERS), .problem = copy,
          .backends = ON_FRAGMENT | ON_COMPUTE, .variants = "/textbook");
    COVER(coverage, SIZES(PAST_STORAGE_RANGE), .problem = copy, .backends = ON_COMPUTE,
          .variants = "/tuned");
    COVER(coverage, SIZES(PAST_FLOAT_HALVES, PAST_WORKGROUPS, PAST_FLOAT_INTEGERS), .problem = copy,
          .level = LEVEL_FULL);
    COVER(coverage, SIZES(PAST_STORAGE_RANGE, (1 << 26) + 1), .problem = axpy, .level = LEVEL_FULL,
          .variants = NOT_TEXTBOOK);
}
