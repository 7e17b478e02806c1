#include "kernels/common/random.h"
#include "kernels/common/values.h"
#include "kernels/histogram/histogram.h"

#include <float.h>
#include <math.h>

// A word of the type at about `value`, then `steps` representable values further on.
static uint32_t word_near(ElementType type, double value, int steps)
{
    if (type == TYPE_F32) {
        float real = (float)CLAMP(value, (double)-FLT_MAX, (double)FLT_MAX);
        for (; steps != 0; steps += steps < 0 ? 1 : -1)
            real = nextafterf(real, steps < 0 ? -INFINITY : INFINITY);
        return float_to_word(real);
    }
    double whole = floor(value) + steps;
    if (type == TYPE_I32)
        return (uint32_t)(int32_t)CLAMP(whole, INT32_MIN, INT32_MAX);
    if (type == TYPE_U32)
        return (uint32_t)CLAMP(whole, 0, UINT32_MAX);
    return 0xFF000000 | 0x010101 * (uint32_t)CLAMP(whole, 0, 255); // a grey of that luma
}

static uint32_t generate_word(const Problem *problem, Source source, size_t i)
{
    double width = problem->hi - problem->lo;
    switch (source.dist) {
    case DIST_CONSTANT:
        return word_near(problem->type, problem->lo + 0.4 * width, 0);
    case DIST_WHOLE:
        return word_near(problem->type, floor(problem->lo + random_unit(source, i, 0) * width), 0);
    case DIST_EDGES: {
        if (i % 4 == 3)
            return values_awkward_word(i / 4 + source.seed - 1);
        // From both ends inwards, so that a short input has the ends of the range too.
        size_t turn = i / 4 % (problem->bins + 1);
        size_t edge = turn % 2 ? problem->bins - turn / 2 : turn / 2;
        return word_near(problem->type, problem->lo + width * (double)edge / problem->bins,
                         (int)(i % 4) - 1);
    }
    case DIST_OUTSIDE: {
        double beyond = i % 4 < 2 ? 0 : random_unit(source, i, 0) * width;
        bool room_below = problem->lo > 0 || problem->type == TYPE_I32 || problem->type == TYPE_F32;
        return i % 2 && room_below ? word_near(problem->type, problem->lo - beyond, -1)
                                   : word_near(problem->type, problem->hi + beyond, 1);
    }
    default:
        if (problem->type == TYPE_RGBA8 && source.dist == DIST_UNIFORM)
            return random_word(source, i, 0);
        return word_near(problem->type,
                         problem->lo + random_share(source, i, problem->n, 0) * width, 0);
    }
}

// Each byte has a stream and an index of its own, so that the rows differ.
static uint32_t generate_colour(const Problem *problem, Source source, size_t i)
{
    uint32_t pixel = 0;
    for (source.input = 0; source.input < 4; source.input++) {
        uint32_t grey = generate_word(problem, source,
                                      source.dist == DIST_RAMP ? i >> source.input
                                                               : i + 5 * (size_t)source.input);
        pixel |= grey & 255U << 8 * source.input;
    }
    return pixel;
}

void histogram_generate(const Problem *problem, Source source, uint32_t *words)
{
    for (size_t i = 0; i < problem->n; i++)
        words[i] = problem->op == HISTOGRAM_CHANNELS ? generate_colour(problem, source, i)
                                                     : generate_word(problem, source, i);
}
