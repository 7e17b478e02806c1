// Map in one dispatch. A workgroup walks its tile from start to end, a vector to each lane.
#include "common/vulkan_serial.glsl"
#include "map/op.glsl"

#if AXPY
layout(binding = 5) uniform usamplerBuffer y;
#endif
layout(binding = 1 + AXPY) writeonly buffer Result { uvec4 result[]; };

void main()
{
    uint first = gl_WorkGroupID.x * QUADS * LANES, end = min(first + QUADS * LANES, (count + 3) / 4);
    for (uint q = first + gl_LocalInvocationIndex; q < end; q += LANES)
        result[q] = apply(load_quad(q), texelFetch(y, int(q)));
}
