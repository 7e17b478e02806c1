// Finds the greatest weight's magnitude, for fixed_point.glsl: one atomic for each BLOCK points.
// defines:  LANES BLOCK
// uniforms: count
// bindings: points greatest
#include "splat/heatmap/point.glsl"

layout(local_size_x = LANES) in;
layout(binding = 0) readonly buffer Points { uint points[]; };
layout(binding = 1) buffer Greatest { uint greatest[]; };

void main()
{
    uint first = gl_WorkGroupID.x * uint(BLOCK * LANES), bits = 0u;
    uint end = min(first + uint(BLOCK * LANES), count);
    for (uint i = first + gl_LocalInvocationIndex; i < end; i += uint(LANES)) {
        Point point = point_of(uvec3(points[3u * i], points[3u * i + 1u], points[3u * i + 2u]));
        bits = max(bits, floatBitsToUint(abs(point.weight)));
    }
    atomicMax(greatest[0], bits);
}
