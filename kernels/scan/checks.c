#include "kernels/common/boundaries.h"
#include "kernels/scan/scan.h"

#define NOT_BLENDED "^(?!scatter/textbook)"
#define NOT_GLES_TEXTBOOK "^(?!" GLES "/textbook)"

void scan_cover(Coverage *coverage)
{
    const Problem whole = {.op = SCAN_INCLUSIVE, .type = TYPE_U32};
    const Problem real = {.op = SCAN_EXCLUSIVE, .type = TYPE_F32};
    // At 4, three passes already swap two buffers back and forth.
    COVER(coverage, SIZES(1, 4, 5, 257, 4099), .problem = whole, .level = LEVEL_QUICK);
    COVER(coverage, SIZES(1021), .problem = real);

    // Blending a scan costs 2 n log n points, so that variant stops at the smaller boundaries.
    for (const size_t *size = BOUNDARY_SIZES; *size; size++)
        COVER(coverage, SIZES(*size), .problem = whole,
              .variants = *size > 4097 && *size != 32769 ? NOT_BLENDED "(cpu/|.*/(?!tuned))"
                                                         : EACH_ALGORITHM);

    for (unsigned op = SCAN_INCLUSIVE; op <= SCAN_EXCLUSIVE; op++) {
        for (ElementType type = TYPE_U32; type <= TYPE_F32; type++) {
            COVER(coverage, SIZES(1, 2, 1021), .problem = {.op = op, .type = type});
            COVER(coverage, SIZES(1031), .problem = {.op = op, .type = type}, .dist = DIST_EDGES);
            COVER(coverage, SIZES(1033), .problem = {.op = op, .type = type},
                  .dist = DIST_CONSTANT);
        }
    }
    COVER(coverage, SIZES(4099), .problem = real, .dist = DIST_CLUSTERED);
    COVER(coverage, SIZES(65537, 262145), .problem = real, .variants = NOT_TEXTBOOK);
    COVER(coverage, TINY_SIZES, .problem = whole, .caps = CAPS_TINY, .variants = NOT_BLENDED);
    COVER(coverage, SIZES(4097), .problem = whole, .caps = CAPS_TINY, .backends = ON_SCATTER);
    COVER(coverage, SIZES(257, 65537), .problem = real, .caps = CAPS_BASIC,
          .variants = NOT_BLENDED);
    for (CapsProfile caps = CAPS_HALF; caps <= CAPS_BYTE; caps++) {
        COVER(coverage, SIZES(1031), .problem = whole, .dist = DIST_CONSTANT, .caps = caps);
        COVER(coverage, SIZES(1031), .problem = real, .caps = caps);
    }

    // A look-back that can hang does so only now and then.
    COVER(coverage, SIZES(1 << 17), .problem = whole, .runs = 200, .variants = "/lookback");
    COVER(coverage, SIZES((1 << 21) + 1), .problem = real, .dist = DIST_CONSTANT,
          .variants = "/(tuned|lookback)");
    COVER(coverage, SIZES(PAST_FLOAT_HALVES), .problem = whole, .variants = "fragment/tuned");
    COVER(coverage, SIZES(65537, (1 << 18) + 1), .problem = whole, .level = LEVEL_FULL);
    COVER(coverage, SIZES(PAST_WORKGROUPS, PAST_STORAGE_RANGE), .problem = whole,
          .level = LEVEL_FULL, .variants = NOT_GLES_TEXTBOOK);
    COVER(coverage, SIZES(PAST_FLOAT_INTEGERS), .problem = real, .dist = DIST_CONSTANT,
          .level = LEVEL_FULL, .variants = NOT_TEXTBOOK);
}
