// Puts the tiles' sums in rows. A cell on a tile's first column or row also takes what the tiles
// before it reached there, so it is four loads.
// defines:  TILE_ROWS
// uniforms: grid_width tiles_across
// bindings: tiles (tiles_at)

uint cell_sum(uint cell)
{
    const uvec2 size = uvec2(7, TILE_ROWS);
    const uint words = 8u * (size.y + 1u);
    uint row = cell / grid_width;
    uvec2 padded = uvec2(cell - row * grid_width, row) + 1u;
    uvec2 tile = padded / size, place = padded - tile * size;
    uint own = (tile.y * tiles_across + tile.x) * words + 8u * place.y + place.x;
    uint left = words - size.x, up = tiles_across * words - 8u * size.y;
    uvec2 shared_edge = uvec2(equal(place, uvec2(0u)));
    return tiles_at(own) + shared_edge.x * tiles_at(own - left) +
           shared_edge.y * (tiles_at(own - up) + shared_edge.x * tiles_at(own - up - left));
}

void gather(uint i)
{
    uint cell = 4u * i;
    store_quad(0u, uvec4(cell_sum(cell), cell_sum(cell + 1u), cell_sum(cell + 2u),
                         cell_sum(cell + 3u)));
}
