// Unpacks partial histograms: an invocation sums sixteen bins over a stretch of chunks. Every
// counter is read once.
// uniforms: row_quads
#include "histogram/packed_sums.glsl"

void gather(uint i)
{
    sum_counters(i / row_quads, i % row_quads);
    for (uint k = 0u; k < 4u; k++)
        store_quad(k, summed_bins(k));
}
