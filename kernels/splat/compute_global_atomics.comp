// A splat with one invocation for each particle, and one global atomic for each contribution. That
// is n atomics for nearest, and 4n for bilinear.
// defines:  LANES
// uniforms: count
// bindings: positions cells
#include "splat/particle.glsl"

layout(local_size_x = LANES) in;
layout(binding = 0) readonly buffer Positions { uvec2 positions[]; };
layout(binding = 1) buffer Cells { uint cells[]; };

void main()
{
    if (gl_GlobalInvocationID.x >= count)
        return;
    ivec2 particle = particle_at(positions[gl_GlobalInvocationID.x]);
    for (uint k = 0u; k < CORNERS; k++) {
        uint cell = corner_cell(particle, corner_of(k));
        if (cell != OFF_GRID)
            atomicAdd(cells[cell], corner_weight(particle, corner_of(k)));
    }
}
