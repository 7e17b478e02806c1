// A bilinear splat with one point for each particle, not four: the point's channels carry the
// particle's moments, and gles_spread_moments.glsl shares them out afterwards.
#include "common/blend/scatter_add.glsl"
#include "splat/gles_particle.glsl"
#include "splat/moments.glsl"

void contribute(uint i)
{
    ivec2 particle = load_particle(i);
    uint cell = padded_cell(particle);
    if (cell != OFF_GRID)
        add(cell, moments_of(fraction_bits(particle)));
}
