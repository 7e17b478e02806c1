// map: out[i] = 3 x[i] + y[i] (axpy), or x[i] with every bit kept (copy).
#pragma once

#include "kernels/op.h"

extern const Variant map_variants[];
const char *map_pick(const Problem *problem, const Caps *caps);
void map_plan_cpu(const Build *build);
void map_cover(Coverage *coverage);
