// Each invocation folds its own run of RUN quads to one word, so a pass shrinks the array by
// 4 * RUN.
#include "common/vulkan_serial.glsl"
#include "common/fold.glsl"

layout(binding = 1) writeonly buffer Folded { uint folded[]; };

uint q;
uvec4 total = uvec4(0);

void take_quad(uint k)
{
    uvec4 quad = load_quad(q + k);
    total = combine(total, EACH(lift, quad));
}

void main()
{
    uint first = gl_GlobalInvocationID.x * RUN, end = min(4 * (first + RUN), count);
    for (q = first; 4 * (q + STRIDE) <= end; q += STRIDE) {
        UNROLL_STRIDE(take_quad)
    }
    for (; 4 * q < end; q++)
        total = combine(total, lift_until(load_quad(q), 4 * q, count));
    if (4 * first < count)
        folded[first_tile * LANES + gl_GlobalInvocationID.x] = lower(combine_all(total));
}
