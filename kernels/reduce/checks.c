#include "kernels/common/boundaries.h"
#include "kernels/reduce/reduce.h"

static void cover_each_op(Coverage *coverage)
{
    for (unsigned op = REDUCE_SUM; op <= REDUCE_MAX; op++) {
        for (ElementType type = TYPE_U32; type <= TYPE_F32; type++) {
            const Problem problem = {.op = op, .type = type};
            COVER(coverage, SIZES(10007), .problem = problem);
            COVER(coverage, SIZES(10002), .problem = problem, .dist = DIST_RAMP);
            COVER(coverage, SIZES(10009), .problem = problem, .dist = DIST_EDGES);
            COVER(coverage, SIZES(10037), .problem = problem, .dist = DIST_CONSTANT);
        }
        // Single awkward floats: subnormals, a NaN alone, -0 and the infinities.
        for (uint32_t pattern = 0; op != REDUCE_SUM && pattern < 20; pattern += 3)
            COVER(coverage, SIZES(1), .problem = {.op = op, .type = TYPE_F32}, .dist = DIST_EDGES,
                  .seed = 3 * pattern + 1);
    }
}

// Constant integers fill every limb, so these sizes lie either side of each batch and round.
static void cover_blending(Coverage *coverage)
{
    const Problem sum = {.op = REDUCE_SUM, .type = TYPE_U32};
    COVER(coverage, SIZES(65793, 65794, 131587), .problem = sum, .dist = DIST_CONSTANT,
          .backends = ON_SCATTER);
    COVER(coverage, SIZES(682, 683, 2049, 174593), .problem = sum, .dist = DIST_CONSTANT,
          .caps = CAPS_HALF, .variants = EACH_ALGORITHM);
    COVER(coverage, SIZES(85, 86, 21760, 21761), .problem = sum, .dist = DIST_CONSTANT,
          .caps = CAPS_BYTE);
    for (CapsProfile caps = CAPS_HALF; caps <= CAPS_BYTE; caps++) {
        COVER(coverage, SIZES(4099), .problem = {.op = REDUCE_SUM, .type = TYPE_F32}, .caps = caps);
        COVER(coverage, SIZES(4099), .problem = {.op = REDUCE_MIN, .type = TYPE_F32}, .caps = caps);
        COVER(coverage, SIZES(4099), .problem = {.op = REDUCE_MAX, .type = TYPE_I32},
              .dist = DIST_CLUSTERED, .caps = caps);
    }
}

void reduce_cover(Coverage *coverage)
{
    const Problem real = {.op = REDUCE_SUM, .type = TYPE_F32};
    const Problem whole = {.op = REDUCE_SUM, .type = TYPE_U32};
    COVER(coverage, SIZES(1, 257, 4099), .problem = real, .level = LEVEL_QUICK);
    COVER(coverage, SIZES(10002), .problem = whole, .dist = DIST_RAMP, .level = LEVEL_QUICK);
    COVER(coverage, SIZES(1021), .problem = {.op = REDUCE_MIN, .type = TYPE_F32}, .dist = DIST_RAMP,
          .level = LEVEL_QUICK);
    COVER(coverage, BOUNDARY_SIZES, .problem = whole, .variants = EACH_ALGORITHM);
    COVER(coverage, SIZES(64, 65, 4096, 4097, 65537, 262145), .problem = real);
    COVER(coverage, SIZES(2053), .problem = real, .dist = DIST_CLUSTERED);
    cover_each_op(coverage);
    cover_blending(coverage);
    COVER(coverage, TINY_SIZES, .problem = whole, .caps = CAPS_TINY);
    COVER(coverage, SIZES(257, 65537), .problem = real, .caps = CAPS_BASIC);

    COVER(coverage, SIZES((1 << 22) + 1), .problem = real, .dist = DIST_CONSTANT,
          .variants = "/tuned");
    COVER(coverage, SIZES(PAST_FLOAT_HALVES, PAST_WORKGROUPS), .problem = whole,
          .level = LEVEL_FULL);
    COVER(coverage, SIZES(PAST_FLOAT_INTEGERS), .problem = real, .dist = DIST_CONSTANT,
          .level = LEVEL_FULL);
    COVER(coverage, SIZES(PAST_STORAGE_RANGE, (1 << 26) + 1),
          .problem = {.op = REDUCE_MAX, .type = TYPE_U32}, .dist = DIST_RAMP, .level = LEVEL_FULL,
          .variants = NOT_TEXTBOOK);
}
