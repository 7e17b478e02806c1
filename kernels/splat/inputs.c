#include "kernels/common/random.h"
#include "kernels/common/values.h"
#include "kernels/splat/splat.h"

#include <math.h>

// The first nine particles are a quarter cell outside each edge and corner, and in the middle.
static float edge_coordinate(Source source, size_t i, uint32_t axis, float side)
{
    const float places[] = {
        -0.25F,     side / 2,  side + 0.25F,        side - 0.25F,      -1, side, -0.0F,
        -0x1p-140F, 0x1p-140F, nextafterf(side, 0), nextafterf(-1, -2)};
    if (i < 9)
        return places[axis ? i / 3 : i % 3];
    uint32_t pick = random_word(source, i, axis) % (G_N_ELEMENTS(places) + 3);
    if (pick < G_N_ELEMENTS(places))
        return places[pick];
    return word_to_float(values_awkward_word(random_word(source, i, 2 + axis) % 64));
}

static float coordinate(const Problem *problem, Source source, size_t i, uint32_t axis)
{
    double side = axis ? problem->grid_height : problem->grid_width;
    switch (source.dist) {
    case DIST_CONSTANT:
        return (float)(fmin(3, side - 1) + 0.0625);
    case DIST_WHOLE:
        return (float)floor(random_unit(source, i, axis) * side);
    case DIST_RAMP: {
        // Row by row, as the cells are stored.
        double row = random_share(source, i, problem->n, axis) * problem->grid_height;
        return (float)(axis ? row : (row - floor(row)) * side);
    }
    case DIST_EDGES:
        return edge_coordinate(source, i, axis, (float)side);
    case DIST_OUTSIDE: {
        double offset = random_unit(source, i, axis) * side;
        if (i % 2 != axis)
            return (float)offset;
        return (float)(i % 4 < 2 ? side + offset : -1 - offset);
    }
    default:
        return (float)(random_share(source, i, problem->n, axis) * side);
    }
}

void splat_generate(const Problem *problem, Source source, uint32_t *words)
{
    for (size_t i = 0; i < problem->n; i++) {
        words[2 * i] = float_to_word(coordinate(problem, source, i, 0));
        words[2 * i + 1] = float_to_word(coordinate(problem, source, i, 1));
    }
}
