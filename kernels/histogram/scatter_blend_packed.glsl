// Accumulates partial histograms by blending: a point sums four bins over a stretch of chunks, and
// adds them to one pixel. That is one point for every few hundred values, not one for each.
// uniforms: row_quads
#include "common/blend/scatter_add.glsl"
#include "histogram/packed_sums.glsl"

void contribute(uint point)
{
    uint word = point % (4u * row_quads);
    sum_counters(point / (4u * row_quads), word / 4u);
    add(word, summed_bins(word % 4u));
}
