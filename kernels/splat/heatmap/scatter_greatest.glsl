// Finds the greatest weight's magnitude, for fixed_point.glsl. Each point takes a block of the
// input, and blending keeps the greatest.
// defines:  BLOCK
// uniforms: point_count
#include "common/tail.glsl"
#include "splat/heatmap/gles_points.glsl"

void scatter(uint i)
{
    uvec4 bits = uvec4(0u);
    for (uint k = 0u; k < uint(BLOCK / 4); k++) {
        uint q = i * uint(BLOCK / 4) + k;
        bits = max(bits, floatBitsToUint(abs(load_weights(q))) & ~past_end(4u * q, point_count));
    }
    place(0u);
    store_word(0u, max(max(bits.x, bits.y), max(bits.z, bits.w)));
}
