// A bilinear splat by tiles of 7 by TILE_ROWS cells of the padded grid. A particle's key is its
// tile, and then its y and x there in sixteenths, 7 bits each. Those off the grid sort last.
// defines:  TILE_ROWS PLACE_BITS
// uniforms: tiles_across
// bindings: positions (positions_at4)
#include "common/sort/gles_sort_first.glsl"
#include "splat/particle.glsl"

uint make_key(uvec2 position)
{
    const uvec2 size = 16u * uvec2(7, TILE_ROWS);
    ivec2 particle = particle_at(position);
    uvec2 padded = uvec2(particle + 16), tile = padded / size, place = padded - tile * size;
    uint key = (tile.y * tiles_across + tile.x) << PLACE_BITS | place.y << 7 | place.x;
    return padded_cell(particle) == OFF_GRID ? OFF_GRID : key;
}

uvec4 make_keys(uint quad)
{
    uvec4 a = positions_at4(2u * quad), b = positions_at4(2u * quad + 1u);
    return uvec4(make_key(a.xy), make_key(a.zw), make_key(b.xy), make_key(b.zw));
}
