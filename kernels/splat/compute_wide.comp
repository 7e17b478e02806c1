// A splat for real GPUs, in one dispatch: coalesced loads of two particles at a time, and a cache
// of cells in shared memory, so that a cluster does not queue on a few global atomics.
// uniforms: count
#include "common/workgroup/compute_cached_cells.glsl"
#include "common/workgroup/compute_counting.glsl"
#include "splat/particle.glsl"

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

void take_quad(uvec4 pair, uint q)
{
    splat(pair.xy);
    if (2u * q + 1u < count)
        splat(pair.zw);
}
