// Adds the sum of all earlier tiles to each element of a tile that was scanned by itself. It reads
// and writes every element once more.
// defines:  LANES
// uniforms: count first_tile
// bindings: prefixes offsets
#include "common/fold/fold.glsl"

layout(local_size_x = LANES) in;
layout(binding = 0) buffer Prefixes { uint prefixes[]; };
layout(binding = 1) readonly buffer Offsets { uint offsets[]; };

void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i < count)
        prefixes[i] = combine(offsets[first_tile + gl_WorkGroupID.x], prefixes[i]);
}
