// For real GPUs, the way down of a reduce-then-scan: a workgroup scans its tile and adds the sum of
// the earlier tiles. With the way up the input is read twice: 3n words move, against a copy's 2n.
// defines:  OFFSETS
// uniforms: first_tile
// bindings: offsets
#include "scan/compute_tile.glsl"

#if OFFSETS
layout(binding = 2) readonly buffer Offsets { uint offsets[]; };
#endif

void main()
{
    form_teams();
    scan_tile(gl_WorkGroupID.x);
#if OFFSETS
    store_tile(gl_WorkGroupID.x, offsets[first_tile + gl_WorkGroupID.x]);
#else
    store_tile(gl_WorkGroupID.x, 0u);
#endif
}
