// histogram: counts in equal half-open bins. Values outside the range are dropped.
#pragma once

#include "kernels/op.h"

extern const Variant histogram_variants[];
const char *histogram_pick(const Problem *problem, const Caps *caps);
void histogram_plan_cpu(const Build *build);
void histogram_cover(Coverage *coverage);
void histogram_generate(const Problem *problem, Source source, uint32_t *words);
