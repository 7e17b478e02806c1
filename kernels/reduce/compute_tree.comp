// The shared-memory tree: each invocation loads one value, and half of them drop out at each of
// log2(LANES) barriers. One pass shrinks the array by LANES.
// defines:  LANES
// uniforms: count first_tile
// bindings: values folded
#include "common/fold/fold.glsl"

layout(local_size_x = LANES) in;
layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) writeonly buffer Folded { uint folded[]; };

shared uint tree[LANES];

void main()
{
    uint i = gl_GlobalInvocationID.x, lane = gl_LocalInvocationIndex;
    tree[lane] = i < count ? lift(values[i]) : 0u;
    for (uint width = uint(LANES) / 2u; width > 0u; width /= 2u) {
        barrier();
        if (lane < width)
            tree[lane] = combine(tree[lane], tree[lane + width]);
    }
    if (lane == 0u)
        folded[first_tile + gl_WorkGroupID.x] = lower(tree[0]);
}
