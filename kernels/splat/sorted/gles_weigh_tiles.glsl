// A tile's particles reach one column and one row past it, so it sums rows of 8 cells. A particle's
// weights are a column of weights times a row of them, which takes a multiply-add for each two
// cells: the lower half of the tile is in the high 16 bits.
// defines:  PACKED
#include "common/sort/gles_sum_tiles.glsl"

// 16 at a cell's own corner, and falling to 0 at its neighbours'.
ivec4 weights_along(uint sixteenths, uvec4 cells)
{
    return max(16 - abs(int(sixteenths) - ivec4(16u * cells)), 0);
}

uvec4 shares(uint place, uint q)
{
    ivec4 across = weights_along(place & 127u, 4u * (q & 1u) + uvec4(0u, 1u, 2u, 3u));
    ivec4 down = weights_along(place >> 7, uvec4(q, q + uint(PACKED), 0u, 0u) >> 1);
    return uvec4(across * (down.x | down.y << 16));
}
