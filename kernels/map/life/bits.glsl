// Packed cells: each row takes `row_words` words, with its first cell in the lowest bit.
// uniforms: row_words grid_width cells
#include "common/gather/gather.glsl"

uint first_cell(uint word) { return word / row_words * grid_width + word % row_words * 32u; }

// How many bits of a word are cells.
uint cells_in(uint word)
{
    return min(min(32u, grid_width - word % row_words * 32u), cells - min(first_cell(word), cells));
}
