// histogram: counts in equal half-open bins. Values outside the range are dropped. `channels` makes
// four histograms of pixels, as the rows of one table: red, green, blue and luma.
#pragma once

#include "kernels/op.h"

extern const Variant histogram_variants[];
void histogram_plan_cpu(const Build *build);
void histogram_cover(Coverage *coverage);
void histogram_generate(const Problem *problem, Source source, uint32_t *words);

static inline unsigned histogram_rows(const Problem *problem)
{
    return problem->op == HISTOGRAM_CHANNELS ? 4 : 1;
}

static inline uint32_t histogram_cells(const Problem *problem)
{
    return histogram_rows(problem) * problem->bins;
}

// The value that an element has in one row.
static inline double histogram_value(const Problem *problem, uint32_t word, unsigned row)
{
    bool is_colour = row + 1 < histogram_rows(problem);
    return is_colour ? word >> 8 * row & 255 : element_value(problem->type, word);
}
