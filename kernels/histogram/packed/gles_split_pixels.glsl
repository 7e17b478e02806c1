// Loads each pixel once, for all the slices that will count it, and stores it as bytes.
// defines:  BLOCKS HISTOGRAMS (UNROLL_HISTOGRAMS)
// bindings: values (values_at4)
#include "histogram/packed/byte_planes.glsl"
#include "histogram/rows.glsl"

uvec4 pixels[4];
uint first_texel = 0u;

void load_quad(uint block, uint k) { pixels[k] = values_at4(quad_in_block(block, k)); }

uvec4 bytes_in(uvec4 quad, uint row)
{
    quad = values_in(quad, row);
    return EACH(key_of, quad);
}

void store_row(uint row)
{
    store_quad(first_texel + row, bytes_in(pixels[0], row) | bytes_in(pixels[1], row) << 8 |
                                      bytes_in(pixels[2], row) << 16 |
                                      bytes_in(pixels[3], row) << 24);
}

void gather(uint i)
{
    for (uint b = 0u; b < uint(BLOCKS); b++) {
        uint block = i * uint(BLOCKS) + b;
        load_quad(block, 0u);
        load_quad(block, 1u);
        load_quad(block, 2u);
        load_quad(block, 3u);
        first_texel = b * uint(HISTOGRAMS);
        UNROLL_HISTOGRAMS(store_row)
    }
}
