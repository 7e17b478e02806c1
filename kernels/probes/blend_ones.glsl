// Every point adds one unit to one pixel, but the first, which adds `head_start`.
// uniforms: head_start
#include "common/blend/limbs.glsl"

void scatter(uint i)
{
    place(0u);
    store_limbs(uvec4(i == 0u ? head_start : 1u));
}
