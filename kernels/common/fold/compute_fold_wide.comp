// For real GPUs: a wide workgroup folds a tile of LANES * QUADS quads to one word, with coalesced
// vector loads and subgroup reductions. One pass shrinks the array by the size of a tile.
// uniforms: first_tile
// bindings: folded
#include "common/fold/compute_workgroup.glsl"

layout(binding = 1) writeonly buffer Folded { uint folded[]; };

void main()
{
    form_teams();
    uint total = fold_tile(gl_WorkGroupID.x);
    if (gl_LocalInvocationIndex == 0u)
        folded[first_tile + gl_WorkGroupID.x] = lower(total);
}
