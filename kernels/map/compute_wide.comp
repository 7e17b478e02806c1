// Map for real GPUs, in one dispatch. Neighbouring invocations move neighbouring 128-bit vectors,
// and each has QUADS loads of each input in flight before it stores.
// defines:  LANES AXPY QUADS
// uniforms: count
// bindings: x y result
#include "map/op.glsl"

layout(local_size_x = LANES) in;
layout(binding = 0) readonly restrict buffer X { uvec4 x[]; };
#if AXPY
layout(binding = 1) readonly restrict buffer Y { uvec4 y[]; };
layout(binding = 2) writeonly restrict buffer Result { uvec4 result[]; };
#else
layout(binding = 1) writeonly restrict buffer Result { uvec4 result[]; };
#endif

void main()
{
    uint first = gl_WorkGroupID.x * uint(QUADS * LANES) + gl_LocalInvocationIndex;
    uint last = (count - 1u) / 4u;
    uvec4 quads[QUADS];
    for (uint k = 0u; k < uint(QUADS); k++) {
        uint q = min(first + k * uint(LANES), last);
        quads[k] = apply(x[q], y[q]);
    }
    for (uint k = 0u; k < uint(QUADS); k++)
        if (first + k * uint(LANES) <= last)
            result[first + k * uint(LANES)] = quads[k];
}
