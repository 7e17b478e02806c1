// Each invocation folds its own run of RUN quads to one word, so a pass shrinks the array by
// 4 * RUN. That is no power of two, or the lanes would all compete for the same cache sets.
// defines:  RUN STRIDE (UNROLL_STRIDE) LANES
// uniforms: count first_tile
// bindings: folded
#include "common/workgroup/compute_serial.glsl"
#include "common/fold/fold.glsl"

layout(binding = 1) writeonly buffer Folded { uint folded[]; };

uint q = 0u;
uvec4 stride_total = uvec4(0u);

void take_quad(uint k)
{
    uvec4 quad = load_quad(q + k);
    quad = EACH(lift, quad);
    stride_total = k == 0u ? quad : combine(stride_total, quad);
}

void main()
{
    // Strides are summed apart, which keeps the roundings of a float few however long the run.
    uint first = gl_GlobalInvocationID.x * uint(RUN), end = min(4u * (first + uint(RUN)), count);
    uvec4 total = uvec4(0u);
    for (q = first; 4u * (q + uint(STRIDE)) <= end; q += uint(STRIDE)) {
        UNROLL_STRIDE(take_quad)
        total = combine(total, stride_total);
    }
    for (; 4u * q < end; q++)
        total = combine(total, lift_until(load_quad(q), 4u * q, count));
    if (4u * first < count)
        folded[first_tile * uint(LANES) + gl_GlobalInvocationID.x] = lower(combine_all(total));
}
