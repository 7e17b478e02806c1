// Each workgroup scans LANES elements in shared memory, by Hillis-Steele with two barriers a step,
// and notes their sum for the level above. The work is n log2(LANES).
// defines:  LANES EXCLUSIVE
// uniforms: count first_tile
// bindings: values prefixes sums
#include "common/fold/fold.glsl"

layout(local_size_x = LANES) in;
layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) writeonly buffer Prefixes { uint prefixes[]; };
layout(binding = 2) writeonly buffer Sums { uint sums[]; };

shared uint tile[LANES];

void main()
{
    uint i = gl_GlobalInvocationID.x, lane = gl_LocalInvocationIndex;
    uint sum = i < count ? values[i] : 0u;
    tile[lane] = sum;
    for (uint stride = 1u; stride < uint(LANES); stride *= 2u) {
        barrier();
        if (lane >= stride)
            sum = combine(tile[lane - stride], sum);
        barrier();
        tile[lane] = sum;
    }
    if (lane == uint(LANES) - 1u)
        sums[first_tile + gl_WorkGroupID.x] = sum;
#if EXCLUSIVE
    barrier();
    sum = lane > 0u ? tile[lane - 1u] : 0u;
#endif
    if (i < count)
        prefixes[i] = sum;
}
