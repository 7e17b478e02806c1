// Blurs along one axis. An invocation makes a tile of 4 by 4 cells, and each tile within the radius
// adds to it by one product of matrices. That is about radius / 8 + 1 / 4 loads for each cell.
// defines:  ALONG_ROWS
// uniforms: radius falloff_bits pitch grid_height
// bindings: values (values_at4)
#include "common/gather/gather.glsl"

// g(first) to g(first + 3), and 0 past the radius.
vec4 taps(int first)
{
    vec4 offsets = vec4(first + ivec4(0, 1, 2, 3));
    vec4 within = vec4(lessThanEqual(abs(offsets), vec4(radius)));
    return within * exp(uintBitsToFloat(falloff_bits) * offsets * offsets);
}

vec4 load_row(uint q) { return uintBitsToFloat(values_at4(q)); }

void gather(uint tile)
{
    uint across = pitch / 4u;
#if ALONG_ROWS
    int stride = 1, here = int(tile % across), tiles = int(across);
#else
    int stride = int(across), here = int(tile / across), tiles = int((grid_height + 3u) / 4u);
#endif
    int reach = int((radius + 3u) / 4u), first = -min(reach, here);
    mat4 total = mat4(0.0);
    vec4 high = taps(-4 * first);
    for (int away = first; away <= min(reach, tiles - 1 - here); away++) {
        uint q = 4u * uint(int(tile) + away * stride);
        mat4 rows = mat4(load_row(q), load_row(q + 1u), load_row(q + 2u), load_row(q + 3u));
        // Column k is what place k of that tile gives to the four places of this one.
        vec4 low = taps(-4 * away - 4);
        mat4 shares = mat4(high, vec4(low.w, high.xyz), vec4(low.zw, high.xy),
                           vec4(low.yzw, high.x));
        high = low;
#if ALONG_ROWS
        total += shares * rows;
#else
        total += rows * transpose(shares);
#endif
    }
    for (uint k = 0u; k < 4u; k++)
        store_quad(k, floatBitsToUint(total[k]));
}
