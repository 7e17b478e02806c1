// A splat for real GPUs, in one dispatch: coalesced loads of two particles at a time, and a cache
// of cells in shared memory, so that a cluster does not queue on a few global atomics.
// defines:  QUADS LANES
// uniforms: count
// bindings: positions
#include "common/workgroup/compute_cached_cells.glsl"
#include "splat/particle.glsl"

layout(binding = 0) readonly buffer Positions { uvec4 positions[]; };

void splat(uvec2 position)
{
    ivec2 particle = particle_at(position);
    for (uint k = 0u; k < CORNERS; k++) {
        uint cell = corner_cell(particle, corner_of(k));
        uint weight = corner_weight(particle, corner_of(k));
        if (cell != OFF_GRID && weight != 0u)
            add(cell, weight);
    }
}

void main()
{
    open_cache();
    uint q = gl_WorkGroupID.x * uint(QUADS * LANES) + gl_LocalInvocationIndex;
    for (uint k = 0u; k < uint(QUADS) && 2u * q < count; k++, q += uint(LANES)) {
        uvec4 pair = positions[q];
        splat(pair.xy);
        if (2u * q + 1u < count)
            splat(pair.zw);
    }
    flush_cache();
}
