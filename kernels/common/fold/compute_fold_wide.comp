// For real GPUs: a wide workgroup folds a tile of LANES * QUADS quads to one word, with coalesced
// vector loads and subgroup reductions. One pass shrinks the array by the size of a tile.
// defines:  QUADS LANES
// uniforms: first_tile
// bindings: folded
#include "common/fold/compute_workgroup.glsl"

layout(binding = 1) writeonly buffer Folded { uint folded[]; };

// The loads in flight. Eight would leave Adreno the registers for only four waves.
const uint BATCH = uint(min(QUADS, 4));

void main()
{
    form_teams();
    uvec4 quad = uvec4(0u);
    uint first = gl_WorkGroupID.x * uint(QUADS * LANES) + gl_LocalInvocationIndex;
    for (uint q = first; q < first + uint(QUADS * LANES); q += BATCH * uint(LANES))
        for (uint k = 0u; k < BATCH; k++)
            quad = combine(quad, load_quad(q + k * uint(LANES)));
    uint total = across_teams(team_fold(combine_all(quad))).y;
    if (gl_LocalInvocationIndex == 0u)
        folded[first_tile + gl_WorkGroupID.x] = lower(total);
}
