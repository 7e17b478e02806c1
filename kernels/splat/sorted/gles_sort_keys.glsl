// A splat by sorting, whose cost is n log(cells) and not n * cells. A particle's key is its cell,
// followed for bilinear by its two fractions; those off the grid sort last.
// defines:  BILINEAR
// bindings: positions (positions_at4)
#include "common/sort/gles_sort_first.glsl"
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

uvec4 make_keys(uint quad)
{
    uvec4 a = positions_at4(2u * quad), b = positions_at4(2u * quad + 1u);
    return uvec4(make_key(a.xy), make_key(a.zw), make_key(b.xy), make_key(b.zw));
}
