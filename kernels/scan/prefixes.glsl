// The prefix sums within one quad.
// defines:  EXCLUSIVE
#include "common/fold/fold.glsl"

// Carries `running` on through the quad, and returns its value at each element.
uvec4 scan_quad(uvec4 quad, inout uint running)
{
    uint before = running;
    quad.y = combine(quad.x, quad.y);
    quad.z = combine(quad.y, quad.z);
    quad.w = combine(quad.z, quad.w);
    quad = combine(uvec4(before), quad);
    running = quad.w;
#if EXCLUSIVE
    return uvec4(before, quad.xyz);
#else
    return quad;
#endif
}
