// Counts sorted keys by tiles of consecutive cells, so a key is simply its cell. Fields are bytes.
// defines:  PACKED
#include "common/sort/gles_sum_tiles.glsl"

uvec4 shares(uint place, uint q)
{
    const uint words = uint(4 * PACKED);
    uint one = place < 4u * words ? 1u << place / words * 8u : 0u;
    uvec4 here = uvec4(equal(uvec4(place % words), 4u * q + uvec4(0u, 1u, 2u, 3u)));
    return -here & one;
}
