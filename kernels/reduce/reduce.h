// reduce: the sum, the least or the greatest of n values.
#pragma once

#include "kernels/op.h"

extern const Variant reduce_variants[];
void reduce_plan_cpu(const Build *build);
void reduce_cover(Coverage *coverage);
