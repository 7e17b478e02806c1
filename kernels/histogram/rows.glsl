// The result is HISTOGRAMS rows of bins: one, or four for a pixel's red, green, blue and luma. A
// cell is one bin of one row.
// defines:  HISTOGRAMS
#include "common/element.glsl"

// What an element counts as in one row.
uint value_in(uint word, uint row)
{
#if HISTOGRAMS == 1
    return word;
#else
    return row < 3u ? word >> (8u * row) & 255u : luma_of(word);
#endif
}

uvec4 values_in(uvec4 quad, uint row)
{
    return uvec4(value_in(quad.x, row), value_in(quad.y, row), value_in(quad.z, row),
                 value_in(quad.w, row));
}
