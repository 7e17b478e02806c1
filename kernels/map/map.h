// map: out[i] = 3 x[i] + y[i] (axpy), or x[i] with every bit kept (copy).
#pragma once

#include "kernels/op.h"

extern const Variant map_variants[];
void map_plan_cpu(const Build *build);
void map_cover(Coverage *coverage);
