// The moments of the first `keys` of the sixteen sorted keys in a block.
// bindings: sorted (sorted_at4)
#include "common/tail.glsl"
#include "splat/moments.glsl"

uvec4 block_moments(uint block, uint keys)
{
    uvec4 total = uvec4(0u);
    for (uint k = 0u; k < 4u; k++) {
        uvec4 quad = sorted_at4(4u * block + k) & ~past_end(4u * k, keys);
        total += moments_of(quad.x) + moments_of(quad.y) + moments_of(quad.z) + moments_of(quad.w);
    }
    return uvec4(keys, total.yzw);
}
