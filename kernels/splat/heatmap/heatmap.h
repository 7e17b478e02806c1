// splat heatmap: points (x, y, weight), each spread as a Gaussian over the cells around its own.
#pragma once

#include "kernels/splat/splat.h"

enum { POINT_WORDS = 3 };

extern const Variant heatmap_variants[];
void heatmap_plan_cpu(const Build *build);
void heatmap_cover(Coverage *coverage);

// The variants' g(d) is exp(falloff * d * d).
static inline float heatmap_falloff(const Problem *problem)
{
    return problem->radius ? -4.5F / (float)(problem->radius * problem->radius) : 0;
}
