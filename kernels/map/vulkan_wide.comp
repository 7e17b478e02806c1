// Map for real GPUs, in one dispatch. Neighbouring invocations move neighbouring 128-bit vectors,
// and each has QUADS loads of each input in flight before it stores.
#include "map/op.glsl"

layout(local_size_x = LANES) in;
layout(binding = 0) readonly restrict buffer X { uvec4 x[]; };
#if AXPY
layout(binding = 1) readonly restrict buffer Y { uvec4 y[]; };
#endif
layout(binding = 1 + AXPY) writeonly restrict buffer Result { uvec4 result[]; };

void main()
{
    uint first = gl_WorkGroupID.x * QUADS * LANES + gl_LocalInvocationIndex, last = (count - 1) / 4;
    uvec4 quads[QUADS];
    for (uint k = 0; k < QUADS; k++) {
        uint q = min(first + k * LANES, last);
        quads[k] = apply(x[q], y[q]);
    }
    for (uint k = 0; k < QUADS; k++)
        if (first + k * LANES <= last)
            result[first + k * LANES] = quads[k];
}
