// A splat for drivers that run on a CPU: a private grid for each invocation. A bilinear particle
// adds its moments to one texel, and compute_spread_moments.comp shares them out afterwards.
// defines:  BILINEAR
// uniforms: spare_cell count
#include "common/workgroup/compute_private_tables.glsl"
#include "splat/moments.glsl"
#include "splat/particle.glsl"

void splat(uvec2 position, bool present)
{
    ivec2 particle = particle_at(position);
#if BILINEAR
    add(present ? min(padded_cell(particle), spare_cell) : spare_cell,
        moments_of(fraction_bits(particle)));
#else
    add(present ? min(corner_cell(particle, ivec2(0)), spare_cell) : spare_cell, 1u);
#endif
}

void take_quad(uvec4 pair, uint first, bool is_partial)
{
    splat(pair.xy, true);
    splat(pair.zw, !is_partial || first + 1u < count);
}
