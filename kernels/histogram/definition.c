#include "kernels/common/values.h"
#include "kernels/histogram/histogram.h"

#include <math.h>

// Enough 32-bit digits for any double, counted from the least subnormal.
enum { DIGITS = 70, MIN_EXPONENT = -1126 };

static void add_exactly(int64_t *digits, double value, int64_t times)
{
    int exponent = 0;
    int64_t mantissa = (int64_t)ldexp(frexp(fabs(value), &exponent), 53);
    int position = exponent - 53 - MIN_EXPONENT;
    for (; mantissa; mantissa >>= 8, position += 8)
        digits[position / 32] += ((mantissa & 255) << position % 32) * (value < 0 ? -times : times);
}

// Whether (v - lo) * bins >= k * (hi - lo), in integers wide enough to lose nothing.
static bool reaches_bin(const Problem *problem, double v, int64_t k)
{
    int64_t digits[DIGITS] = {0};
    add_exactly(digits, v, problem->bins);
    add_exactly(digits, problem->lo, k - problem->bins);
    add_exactly(digits, problem->hi, -k);
    int64_t carry = 0;
    for (size_t i = 0; i < DIGITS; i++)
        carry = (carry + digits[i]) >> 32;
    return carry >= 0;
}

static bool is_small_integer(double value)
{
    return fabs(value) < 0x1p40 && value == (double)(int64_t)value;
}

static int64_t bin_of(const Problem *problem, double v)
{
    if (is_small_integer(v) && is_small_integer(problem->lo) && is_small_integer(problem->hi))
        return (int64_t)(v - problem->lo) * problem->bins / (int64_t)(problem->hi - problem->lo);

    // Doubles are out by far less than this margin, so only a value at an edge needs more.
    double position = (v - problem->lo) / (problem->hi - problem->lo) * problem->bins;
    int64_t edge = (int64_t)(position + 0.5);
    if (fabs(position - (double)edge) > 1e-9)
        return (int64_t)position;
    return reaches_bin(problem, v, edge) ? edge : edge - 1;
}

static void count_row(const Problem *problem, const uint32_t *words, unsigned row, uint32_t *counts)
{
    double previous = NAN;
    int64_t bin = 0;
    for (size_t i = 0; i < problem->n; i++) {
        double v = histogram_value(problem, words[i], row);
        if (!(v >= problem->lo && v < problem->hi))
            continue;
        if (v != previous)
            bin = bin_of(problem, v);
        previous = v;
        counts[bin]++;
    }
}

static void reference(const Problem *problem, const uint32_t *const *inputs, Reference *answer)
{
    uint32_t *counts = reference_exact(answer);
    for (unsigned row = 0; row < histogram_rows(problem); row++)
        count_row(problem, inputs[0], row, counts + (size_t)row * problem->bins);
}

static Shapes shapes(const Problem *problem)
{
    return (Shapes){.inputs = 1,
                    .element_words = 1,
                    .output_type = TYPE_U32,
                    .output_rows = problem->op == HISTOGRAM_CHANNELS ? histogram_rows(problem) : 0,
                    .output_columns = problem->bins};
}

#define HISTOGRAM_OP(...)                                                                          \
    {                                                                                              \
        .workload = "histogram", .takes_bins = true, .shapes = shapes,                             \
        .generate = histogram_generate, .reference = reference, .variants = histogram_variants,    \
        .cover = histogram_cover, __VA_ARGS__                                                      \
    }

const Op histogram_count_op =
    HISTOGRAM_OP(.name = "count", .code = HISTOGRAM_COUNT, .types = NUMBER_TYPES | 1 << TYPE_RGBA8,
                 .default_type = TYPE_U32);
const Op histogram_channels_op =
    HISTOGRAM_OP(.name = "channels", .code = HISTOGRAM_CHANNELS, .types = 1 << TYPE_RGBA8,
                 .default_type = TYPE_RGBA8, .on_request = true);
