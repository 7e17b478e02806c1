// splat: particles added onto a grid, to the nearest cell or shared among four.
#pragma once

#include "kernels/op.h"

extern const Variant splat_variants[];
void splat_plan_cpu(const Build *build);
void splat_cover(Coverage *coverage);
Shapes splat_shapes(const Problem *problem);
void splat_generate(const Problem *problem, Source source, uint32_t *words);

static inline size_t splat_cells(const Problem *problem)
{
    return (size_t)problem->grid_width * problem->grid_height;
}
