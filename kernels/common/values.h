// The inputs of map, reduce and scan, and the rules that their float sums share.
#pragma once

#include "kernels/op.h"

enum { NUMBER_TYPES = 1 << TYPE_U32 | 1 << TYPE_I32 | 1 << TYPE_F32 };

void values_generate(const Problem *problem, Source source, uint32_t *words);
// Here floats may also be NaN, infinite or too large to add.
void values_generate_any(const Problem *problem, Source source, uint32_t *words);
// The word at `index` of an endless list of those that devices mishandle.
uint32_t values_awkward_word(size_t index);

// Whether a float as large as `magnitude`, and any rounding on the way to it, stays finite.
bool values_fit_float(double magnitude);
char *values_refuse_sum(const Problem *problem, const uint32_t *words);
// Whether floats are whole numbers whose magnitudes sum to at most 2^24: any order is then exact.
bool values_sum_exactly(const Problem *problem, const uint32_t *words);
static inline double values_sum_tolerance(double magnitudes, size_t n)
{
    return 0x1p-14 * magnitudes + (double)n * 0x1p-126;
}
