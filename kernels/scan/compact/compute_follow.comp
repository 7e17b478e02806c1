// The pass after a compaction, with only as many workgroups as there are values kept. It copies
// them to the result, so a wrong size fails the check.
// defines:  LANES COPIED_EACH
// uniforms: elements
// bindings: kept sizes result

layout(local_size_x = LANES) in;
layout(std430, binding = 0) readonly buffer Kept { uint kept[]; };
layout(std430, binding = 1) readonly buffer Sizes { uvec3 workgroups; uint kept_count; } sizes;
layout(std430, binding = 2) writeonly buffer Result { uint result[]; };

void main()
{
    const uint tile = uint(LANES * COPIED_EACH);
    uint kept_count = min(sizes.kept_count, elements); // as in compute_place.comp
    uint first = gl_WorkGroupID.x * tile, end = min(first + tile, kept_count);
    for (uint i = first + gl_LocalInvocationIndex; i < end; i += uint(LANES))
        result[i] = kept[i];
}
