// Map in one dispatch. A workgroup walks its tile from start to end, a vector to each lane.
// defines:  AXPY QUADS LANES
// uniforms: count
// bindings: y result
#include "common/workgroup/compute_serial.glsl"
#include "map/op.glsl"

#if AXPY
layout(binding = 5) uniform usamplerBuffer y;
layout(binding = 2) writeonly buffer Result { uvec4 result[]; };
#else
layout(binding = 1) writeonly buffer Result { uvec4 result[]; };
#endif

void main()
{
    const uint TILE = uint(QUADS * LANES);
    uint first = gl_WorkGroupID.x * TILE, end = min(first + TILE, (count + 3u) / 4u);
    for (uint q = first + gl_LocalInvocationIndex; q < end; q += uint(LANES))
        result[q] = apply(load_quad(q), texelFetch(y, int(q)));
}
