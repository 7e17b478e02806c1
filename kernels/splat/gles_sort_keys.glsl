// A splat by sorting, whose cost is n log(cells) and not n * cells. A particle's key is its cell,
// followed for bilinear by its two fractions; those off the grid sort last.
// defines:  BILINEAR
// bindings: positions (positions_quad)
#include "splat/moments.glsl"
#include "splat/particle.glsl"

uint make_key(uvec2 position)
{
    ivec2 particle = particle_at(position);
#if BILINEAR
    return padded_cell(particle) << 8 | fraction_bits(particle);
#else
    return corner_cell(particle, ivec2(0));
#endif
}

void gather(uint i)
{
    uvec4 a = positions_quad(0u), b = positions_quad(1u);
    store_quad(0u, uvec4(make_key(a.xy), make_key(a.zw), make_key(b.xy), make_key(b.zw)));
}
