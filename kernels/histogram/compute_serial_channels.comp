// A colour histogram for drivers that run on a CPU. Each invocation counts the 256 values of each
// row into a private table, and finds their bins only when it adds that to the result.
// uniforms: last_bin row_bins count
#include "histogram/compute_binning.glsl"

uint result_cell(uint cell)
{
    uint bin = bin_of(cell & 255u);
    return bin <= last_bin ? (cell >> 8) * row_bins + bin : ~0u;
}

#define RESULT_CELL result_cell
#include "common/workgroup/compute_private_tables.glsl"

// Rows share no cell, so all four loads can come before the first store.
void count_pixel(uint pixel, uint weight)
{
    uvec4 at = uvec4(value_in(pixel, 0u), value_in(pixel, 1u), value_in(pixel, 2u),
                     value_in(pixel, 3u)) + uvec4(0u, 256u, 512u, 768u);
    uvec4 counts = EACH(load_cell, at) + weight;
    store_cell(at.x, counts.x);
    store_cell(at.y, counts.y);
    store_cell(at.z, counts.z);
    store_cell(at.w, counts.w);
}

void take_quad(uvec4 quad, uint first, bool is_partial)
{
    uvec4 weights = is_partial ? ~past_end(first, count) & 1u : uvec4(1u);
    count_pixel(quad.x, weights.x);
    count_pixel(quad.y, weights.y);
    count_pixel(quad.z, weights.z);
    count_pixel(quad.w, weights.w);
}
