// Puts the cells in rows with no padding, CELLS to an invocation. Each takes one load.
// defines:  CELLS (UNROLL_CELLS)
// uniforms: grid_width
// bindings: values (values_at)
#include "common/gather/gather.glsl"
#include "splat/heatmap/cell_order.glsl"

ivec2 cell = ivec2(0);

void copy_cell(uint k)
{
    store_word(k, values_at(index_of(cell)));
    cell = cell.x + 1 == int(grid_width) ? ivec2(0, cell.y + 1) : ivec2(cell.x + 1, cell.y);
}

void gather(uint i)
{
    uint first = i * uint(CELLS);
    cell = ivec2(first % grid_width, first / grid_width);
    UNROLL_CELLS(copy_cell)
}
