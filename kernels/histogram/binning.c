#include "kernels/histogram/binning.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

#define TOP_BIT 0x80000000U
#define INFINITY_BITS 0x7F800000U

// The sign of the exact sum. Each addition leaves its rounding error behind in the earlier term,
// so the terms end up in rising order without overlap, and the last that is not zero decides.
static int exact_sign(double *terms, size_t count)
{
    for (size_t last = 1; last < count; last++) {
        for (size_t i = 0; i < last; i++) {
            double sum = terms[last] + terms[i];
            double taken = sum - terms[last];
            terms[i] = (terms[last] - (sum - taken)) + (terms[i] - taken);
            terms[last] = sum;
        }
    }
    while (count > 0 && terms[count - 1] == 0)
        count--;
    if (count == 0)
        return 0;
    return terms[count - 1] > 0 ? 1 : -1;
}

// Whether value * bins >= lo * (bins - k) + hi * k.
static bool reaches_edge(const Problem *problem, double value, uint32_t k)
{
    const double values[] = {value, -problem->lo, -problem->hi};
    const double weights[] = {problem->bins, problem->bins - k, k};
    double terms[6];
    for (size_t i = 0; i < 3; i++) {
        terms[2 * i] = values[i] * weights[i];
        terms[2 * i + 1] = fma(values[i], weights[i], -terms[2 * i]);
    }
    return exact_sign(terms, 6) >= 0;
}

static double key_value(ElementType type, int64_t key)
{
    if (type == TYPE_F32) {
        int64_t signed_bits = key - TOP_BIT;
        return signed_bits < 0 ? -(double)word_to_float((uint32_t)-signed_bits)
                               : (double)word_to_float((uint32_t)signed_bits);
    }
    return (double)(type == TYPE_I32 ? key - TOP_BIT : key);
}

static int64_t key_near(ElementType type, double value)
{
    if (type == TYPE_F32) {
        int64_t bits = float_to_word((float)fmin(fabs(value), FLT_MAX));
        return TOP_BIT + (value < 0 ? -bits : bits);
    }
    return (int64_t)fmax(fmin(ceil(value), 0x1p33), -0x1p33) + (type == TYPE_I32 ? TOP_BIT : 0);
}

// The least key at or above edge k; one past the last finite key if there is none.
static int64_t edge_key(const Problem *problem, uint32_t k)
{
    bool real = problem->type == TYPE_F32;
    int64_t low = real ? TOP_BIT - INFINITY_BITS + 1 : 0;
    int64_t high = real ? TOP_BIT + INFINITY_BITS : INT64_C(1) << 32;

    // Bisection, but tried first at the rounded edge and its neighbours, which nearly always do.
    int64_t near =
        key_near(problem->type, problem->lo + (problem->hi - problem->lo) * k / problem->bins);
    for (int64_t tries = 0; low < high; tries++) {
        int64_t key = tries < 3 ? near + 1 - tries : low + (high - low) / 2;
        if (key < low || key >= high)
            continue;
        if (reaches_edge(problem, key_value(problem->type, key), k))
            high = key;
        else
            low = key + 1;
    }
    return low;
}

float binning_float_edge(const Problem *problem, uint32_t k)
{
    return (float)key_value(TYPE_F32, edge_key(problem, k));
}

double binning_double_edge(const Problem *problem, uint32_t k)
{
    double below = problem->lo;
    double above = k == 0 ? problem->lo : problem->hi;
    for (;;) {
        double middle = below + (above - below) / 2;
        if (middle == below || middle == above)
            return above;
        if (reaches_edge(problem, middle, k))
            above = middle;
        else
            below = middle;
    }
}

static bool is_power_of_two(double value)
{
    int exponent = 0;
    return frexp(value, &exponent) == 0.5;
}

static void choose_rule(const Problem *problem, Binning *binning)
{
    double scale = problem->bins / (problem->hi - problem->lo);
    double origin = key_value(problem->type, binning->first_key);
    double end = key_value(problem->type, binning->last_key);
    bool even = is_power_of_two(scale) && problem->lo == origin &&
                problem->hi - problem->bins / scale == problem->lo &&
                problem->lo + problem->bins / scale == problem->hi;

    binning->rule = BINNING_GUESS;
    if (problem->type != TYPE_F32) {
        if (even && end + 1 == problem->hi && scale <= 1 && scale > 0x1p-32) {
            binning->rule = BINNING_SHIFT;
            binning->shift = (uint32_t)-ilogb(scale);
        }
        // A greater scale means a range that holds one integer, whose distance is 0.
        binning->scale = (float)fmin(scale, problem->bins);
    } else if (scale > 0x1p100 || scale < 0x1p-100 || end - origin > 0x1p126) {
        // Flushed subnormals or overflow could move a guess by more than half a bin.
        binning->rule = BINNING_SEARCH;
        return;
    } else {
        binning->rule = even && origin == 0 ? BINNING_SCALE : BINNING_GUESS;
        binning->scale = (float)scale;
        binning->origin = (float)origin;
    }
    double share = (origin - problem->lo) / (problem->hi - problem->lo);
    binning->bias = (float)(share * problem->bins + 0.5);
}

Binning binning_for(const Problem *problem, uint32_t *edges)
{
    int64_t first = edge_key(problem, 0);
    int64_t last = edge_key(problem, problem->bins) - 1;
    Binning binning = {.first_key = (uint32_t)first, .last_key = (uint32_t)last};
    for (uint32_t k = 0; k <= problem->bins; k++) {
        int64_t key = edge_key(problem, k);
        edges[k] = key > UINT32_MAX ? UINT32_MAX : (uint32_t)key;
        if (key <= last)
            binning.last_bin = k;
    }
    if (first > last)
        return (Binning){.rule = BINNING_SEARCH, .first_key = 1, .last_key = 0};
    choose_rule(problem, &binning);
    return binning;
}
