// Map with one invocation for each element, in one dispatch.
#include "map/op.glsl"

layout(local_size_x = LANES) in;
layout(binding = 0) readonly buffer X { uint x[]; };
#if AXPY
layout(binding = 1) readonly buffer Y { uint y[]; };
#endif
layout(binding = 1 + AXPY) writeonly buffer Result { uint result[]; };

void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i < count)
        result[i] = apply(x[i], y[i]);
}
