#include "kernels/common/values.h"

#include "kernels/common/random.h"

#include <float.h>
#include <math.h>

enum { EXACT_TOTAL = 1 << 24 };

uint32_t values_awkward_word(size_t index)
{
    static const uint32_t patterns[] = {
        0x80000001, // lost by a float path; also the least negative subnormal
        1,          0x007FFFFF, 0x7F800001, // subnormals and a signalling NaN
        0x47800000, 0x45001000, 0x3F800001, // 65,536, 2,049 and 1 + 2^-23: past mediump
        65536,      2049,       0x01000001, // the same for integers, and 2^24 + 1
        0x7F7FFFFF, 0xFF7FFFFF, 0x80000000, 0,          0x7FFFFFFF,
        0xFFFFFFFF, 0x7FC00000, 0x7F800000, 0xFF800000, 0x00800000,
    };
    size_t k = index / 3;
    if (index % 3 == 0)
        return patterns[k % G_N_ELEMENTS(patterns)];
    if (index % 3 == 1)
        return float_to_word(-0.2F * (float)(k % 4096));
    // Powers of two, and one step to either side.
    return (uint32_t)((k / 3 % 254 + 1) << 23) + (uint32_t)(k % 3) - 1;
}

// Never 0 while the total allows, so that a lost element shows in a sum.
static inline int32_t whole_number(const Problem *problem, Source source, size_t index)
{
    size_t n = problem->n;
    if (n > EXACT_TOTAL && (n - 1 - index) % div_up(n, EXACT_TOTAL) != 0)
        return 0;
    uint32_t word = random_word(source, index, 0);
    uint32_t limit = (uint32_t)CLAMP(EXACT_TOTAL / n, 1, 4096);
    int32_t magnitude = (int32_t)((word >> 16) * limit >> 16) + 1;
    return problem->type != TYPE_U32 && word % 4 == 0 ? -magnitude : magnitude;
}

static inline uint32_t float_word(const Problem *problem, Source source, size_t index)
{
    switch (source.dist) {
    case DIST_CONSTANT:
        return float_to_word(0.1F);
    case DIST_WHOLE:
        return float_to_word((float)whole_number(problem, source, index));
    case DIST_RAMP:
        return float_to_word((float)index);
    case DIST_EDGES:
    case DIST_OUTSIDE:
        return values_awkward_word(index + source.seed - 1 + 7 * (size_t)source.input);
    default:
        return float_to_word((float)(2 * random_share(source, index, problem->n, 0) - 1));
    }
}

static inline uint32_t integer_word(const Problem *problem, Source source, size_t index)
{
    switch (source.dist) {
    case DIST_CLUSTERED:
        return (uint32_t)(random_share(source, index, problem->n, 0) * 0x1p32) ^
               (random_word(source, index, 1) & 0x1FFFF);
    case DIST_CONSTANT:
        return UINT32_MAX; // the most that limbs can be asked to carry
    case DIST_WHOLE:
        return (uint32_t)whole_number(problem, source, index);
    case DIST_RAMP:
        return (uint32_t)index;
    case DIST_EDGES:
    case DIST_OUTSIDE:
        return values_awkward_word(index + source.seed - 1 + 7 * (size_t)source.input);
    default:
        return random_word(source, index, 0);
    }
}

static inline __attribute__((always_inline)) void fill(Problem problem, Source source, Dist dist,
                                                       uint32_t *restrict words)
{
    source.dist = dist;
    for (size_t i = 0; problem.type == TYPE_F32 && i < problem.n; i++)
        words[i] = float_word(&problem, source, i);
    for (size_t i = 0; problem.type != TYPE_F32 && i < problem.n; i++)
        words[i] = integer_word(&problem, source, i);
}

void values_generate_any(const Problem *problem, Source source, uint32_t *words)
{
    // Every run makes these three, and a constant gives each a loop of its own.
    if (source.dist == DIST_UNIFORM)
        fill(*problem, source, DIST_UNIFORM, words);
    else if (source.dist == DIST_WHOLE)
        fill(*problem, source, DIST_WHOLE, words);
    else if (source.dist == DIST_RAMP)
        fill(*problem, source, DIST_RAMP, words);
    else
        fill(*problem, source, source.dist, words);
}

void values_generate(const Problem *problem, Source source, uint32_t *words)
{
    values_generate_any(problem, source, words);
    // Only the awkward words can be too large, and losing the exponent's top bit shrinks them.
    for (size_t i = 0; problem->type == TYPE_F32 && source.dist >= DIST_EDGES && i < problem->n;
         i++)
        if (!(fabsf(word_to_float(words[i])) < 0x1p90F))
            words[i] &= ~(1U << 30);
}

bool values_fit_float(double magnitude)
{
    return magnitude * (1 + 0x1p-14) <= (double)FLT_MAX;
}

char *values_refuse_sum(const Problem *problem, const uint32_t *words)
{
    double magnitudes = 0;
    for (size_t i = 0; i < problem->n; i++) {
        double value = word_to_float(words[i]);
        if (!isfinite(value))
            return g_strdup_printf("index %zu is %g, and an f32 sum takes finite values only", i,
                                   value);
        magnitudes += fabs(value);
        if (!values_fit_float(magnitudes))
            return g_strdup_printf("from index %zu (%g) on, an f32 sum could overflow", i, value);
    }
    return NULL;
}

bool values_sum_exactly(const Problem *problem, const uint32_t *words)
{
    double magnitudes = 0;
    for (size_t i = 0; i < problem->n; i++) {
        double magnitude = fabsf(word_to_float(words[i]));
        magnitudes += magnitude;
        if (!(magnitudes <= EXACT_TOTAL) || magnitude != (int32_t)magnitude)
            return false;
    }
    return true;
}
