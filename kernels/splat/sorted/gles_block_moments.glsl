// Sums a, b and ab over each block of sorted keys, as three series for a prefix sum to run over.
// Each key is read once for each series.
// uniforms: series_words
#include "splat/sorted/block_moments.glsl"

void gather(uint i)
{
    uint series = i / series_words;
    uvec4 moments = block_moments(i - series * series_words, 16u);
    store_word(0u, series == 0u ? moments.y : series == 1u ? moments.z : moments.w);
}
