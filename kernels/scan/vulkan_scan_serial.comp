// The way down of a reduce-then-scan: each invocation scans its own run of RUN quads. The offset
// is added last, so that a float passes through one more rounding and not a run of them.
#include "common/vulkan_serial.glsl"
#include "scan/prefixes.glsl"

layout(binding = 1) writeonly buffer Prefixes { uvec4 prefixes[]; };
#if OFFSETS
layout(binding = 2) readonly buffer Offsets { uint offsets[]; };
#endif

void main()
{
    uint first = gl_GlobalInvocationID.x * RUN, end = min(first + RUN, (count + 3) / 4);
    uint offset = 0, running = 0;
#if OFFSETS
    if (first < end)
        offset = offsets[first_tile * LANES + gl_GlobalInvocationID.x];
#endif
    for (uint q = first; q < end; q++)
        prefixes[q] = combine(uvec4(offset), scan_quad(load_quad(q), running));
}
