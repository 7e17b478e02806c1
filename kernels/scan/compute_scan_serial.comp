// The way down of a reduce-then-scan: each invocation scans its own run of RUN quads. Each stride
// is scanned from 0 and then moved up, so a float is rounded once a stride, not once a quad. With
// the way up the input is read twice.
// defines:  OFFSETS RUN LANES STRIDE (UNROLL_STRIDE)
// uniforms: count first_tile
// bindings: prefixes offsets
#include "common/workgroup/compute_serial.glsl"
#include "scan/prefixes.glsl"

layout(binding = 1) writeonly buffer Prefixes { uvec4 prefixes[]; };
#if OFFSETS
layout(binding = 2) readonly buffer Offsets { uint offsets[]; };
#endif

uint q = 0u, before = 0u, running = 0u;

void scan_next(uint k)
{
    prefixes[q + k] = combine(uvec4(before), scan_quad(load_quad(q + k), running));
}

void main()
{
    uint first = gl_GlobalInvocationID.x * uint(RUN);
    uint end = min(first + uint(RUN), (count + 3u) / 4u);
    uint offset = 0u, strides = 0u;
#if OFFSETS
    if (first < end)
        offset = offsets[first_tile * uint(LANES) + gl_GlobalInvocationID.x];
#endif
    before = offset;
    for (q = first; q + uint(STRIDE) <= end; q += uint(STRIDE)) {
        UNROLL_STRIDE(scan_next)
        strides = combine(strides, running);
        before = combine(offset, strides);
        running = 0u;
    }
    for (; q < end; q++)
        scan_next(0u);
}
