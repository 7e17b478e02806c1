// A splat by blending: one point for each contribution, so four for a bilinear particle. Each is
// tested against the grid here, since drivers differ on how they clip points.
#include "common/blend/scatter_add.glsl"
#include "splat/gles_particle.glsl"

void contribute(uint point)
{
    ivec2 particle = load_particle(point / CORNERS), corner = corner_of(point % CORNERS);
    uint cell = corner_cell(particle, corner);
    if (cell != OFF_GRID)
        add(cell, uvec4(corner_weight(particle, corner)));
}
