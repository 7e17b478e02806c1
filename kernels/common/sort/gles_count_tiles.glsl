// Counts sorted keys by tiles of consecutive cells, so a key is simply its cell.
#include "common/sort/gles_sum_tiles.glsl"

uvec4 shares(uint place, uint q)
{
    return uvec4(equal(uvec4(place), 4u * q + uvec4(0u, 1u, 2u, 3u)));
}
