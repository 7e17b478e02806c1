// Map in one dispatch. A workgroup walks its tile from start to end, a vector to each lane.
// defines:  AXPY VIEWS QUADS LANES
// uniforms: count
// bindings: y result
#include "common/workgroup/compute_serial.glsl"
#include "map/op.glsl"

#if AXPY
#if VIEWS
layout(binding = 5) uniform usamplerBuffer y;
#else
layout(binding = 1) readonly buffer Y { uvec4 y[]; };
#endif
layout(binding = 2) writeonly buffer Result { uvec4 result[]; };
#else
layout(binding = 1) writeonly buffer Result { uvec4 result[]; };
#endif

void map_quad(uint q) { result[q] = apply(load_quad(q), quad_at(y, q)); }

void main()
{
    const uint TILE = uint(QUADS * LANES);
    uint first = gl_WorkGroupID.x * TILE, end = min(first + TILE, (count + 3u) / 4u);
    uint q = first + gl_LocalInvocationIndex;
    if (q >= end)
        return;
    // WebGPU checks an index against a length that takes a division. The loop reuses this one's.
    map_quad(q);
    for (q += uint(LANES); q < end; q += uint(LANES))
        map_quad(q);
}
