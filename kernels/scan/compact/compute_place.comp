// Each kept value is stored at its rank. The last invocation also sizes the pass that follows.
// defines:  LANES COPIED_EACH
// uniforms: count first_tile elements
// bindings: values ranks kept sizes
#include "scan/compact/keeps.glsl"

layout(local_size_x = LANES) in;
layout(std430, binding = 0) readonly buffer Values { uint values[]; };
layout(std430, binding = 1) readonly buffer Ranks { uint ranks[]; };
layout(std430, binding = 2) writeonly buffer Kept { uint kept[]; };
layout(std430, binding = 3) writeonly buffer Sizes { uvec3 workgroups; uint kept_count; } sizes;

void main()
{
    const uint tile = uint(LANES * COPIED_EACH);
    uint i = gl_GlobalInvocationID.x;
    if (i >= count)
        return;
    if (keeps(values[i]))
        kept[ranks[i] - 1u] = values[i];
    if (first_tile * uint(LANES) + i == elements - 1u) {
        sizes.workgroups = uvec3((ranks[i] + tile - 1u) / tile, 1u, 1u);
        sizes.kept_count = ranks[i];
    }
}
