// Map with one invocation for each element, in one dispatch.
// defines:  LANES AXPY
// uniforms: count
// bindings: x y result
#include "map/op.glsl"

layout(local_size_x = LANES) in;
layout(binding = 0) readonly buffer X { uint x[]; };
#if AXPY
layout(binding = 1) readonly buffer Y { uint y[]; };
layout(binding = 2) writeonly buffer Result { uint result[]; };
#else
layout(binding = 1) writeonly buffer Result { uint result[]; };
#endif

void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i < count)
        result[i] = apply(x[i], y[i]);
}
