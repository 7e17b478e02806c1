// Gives each cell a word again, once, after the last step.
// defines:  CELLS (UNROLL_CELLS)
// uniforms: row_words grid_width
// bindings: values (values_at)
#include "map/life/bits.glsl"

uint row = 0u, column = 0u;

void unpack_cell(uint k)
{
    store_word(k, values_at(row * row_words + column / 32u) >> (column & 31u) & 1u);
    bool wraps = ++column == grid_width;
    row += uint(wraps);
    column = wraps ? 0u : column;
}

void gather(uint i)
{
    row = i * uint(CELLS) / grid_width;
    column = i * uint(CELLS) - row * grid_width;
    UNROLL_CELLS(unpack_cell)
}
