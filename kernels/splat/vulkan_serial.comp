// A splat for drivers that run on a CPU: a private grid for each invocation.
#include "common/vulkan_private_tables.glsl"
#include "splat/particle.glsl"

void splat(uvec2 position, bool present)
{
    ivec2 particle = particle_at(position);
    for (uint k = 0; k < CORNERS; k++) {
        uint cell = present ? corner_cell(particle, corner_of(k)) : OFF_GRID;
        add(min(cell, spare_cell), corner_weight(particle, corner_of(k)));
    }
}

void take_quad(uvec4 pair, uint first, uint end)
{
    splat(pair.xy, true);
    splat(pair.zw, first + 1 < end);
}
