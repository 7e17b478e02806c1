// The moments of the first `keys` of the sixteen sorted keys in a block.
#include "splat/moments.glsl"

uvec4 block_moments(uint block, uint keys)
{
    uvec4 total = uvec4(0u);
    for (uint k = 0u; k < 4u; k++) {
        uvec4 taken = uvec4(lessThan(4u * k + uvec4(0u, 1u, 2u, 3u), uvec4(keys)));
        uvec4 quad = sorted_at4(4u * block + k) & (0u - taken);
        total += moments_of(quad.x) + moments_of(quad.y) + moments_of(quad.z) + moments_of(quad.w);
    }
    return uvec4(keys, total.yzw);
}
