// Each kept value is stored at its rank. The last invocation also sizes the pass that follows.
// defines:  LANES COPIED_EACH
// uniforms: count elements first_tile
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
    // Compiling is timed on arrays that nothing has written, where a rank may be anything.
    uint rank = min(ranks[i], elements);
    if (keeps(values[i]) && rank > 0u)
        kept[rank - 1u] = values[i];
    if (first_tile * uint(LANES) + i == elements - 1u) {
        sizes.workgroups = uvec3((rank + tile - 1u) / tile, 1u, 1u);
        sizes.kept_count = rank;
    }
}
