// The way down of a reduce-then-scan: each invocation scans its own run of RUN quads. Each stride
// is scanned from 0 and then moved up, so that a float is rounded once a stride and not once a quad.
#include "common/vulkan_serial.glsl"
#include "scan/prefixes.glsl"

layout(binding = 1) writeonly buffer Prefixes { uvec4 prefixes[]; };
#if OFFSETS
layout(binding = 2) readonly buffer Offsets { uint offsets[]; };
#endif

uint q, before, running;

void scan_next(uint k) { prefixes[q + k] = combine(uvec4(before), scan_quad(load_quad(q + k), running)); }

void main()
{
    uint first = gl_GlobalInvocationID.x * RUN, end = min(first + RUN, (count + 3) / 4);
    uint offset = 0, strides = 0;
#if OFFSETS
    if (first < end)
        offset = offsets[first_tile * LANES + gl_GlobalInvocationID.x];
#endif
    before = offset;
    running = 0;
    for (q = first; q + STRIDE <= end; q += STRIDE) {
        UNROLL_STRIDE(scan_next)
        strides = combine(strides, running);
        before = combine(offset, strides);
        running = 0;
    }
    for (; q < end; q++)
        scan_next(0);
}
