// A cell's four moments in one word, so that a private grid is a quarter the size and stays in the
// cache. Their 4, 8, 8 and 12 bits hold the sums of any FULL particles.
//
// The kernel declares `grids`, and defines `own_grid`, the word of it at which to start.
// uniforms: grid_width grid_height
// bindings: grids
#include "splat/moments.glsl"
#include "splat/particle.glsl"

const uint FULL = 15u;

uint pack_moments(uvec4 sums) { return sums.x | sums.y << 4 | sums.z << 12 | sums.w << 20; }

uvec4 unpack_moments(uint word)
{
    return uvec4(word & 15u, word >> 4 & 255u, word >> 12 & 255u, word >> 20);
}

void add_weight(ivec2 place, uint weight)
{
    uint cell = cell_number(place, uvec2(grid_width, grid_height));
    if (cell != OFF_GRID && weight != 0u)
        atomicAdd(grids[own_grid + cell], weight);
}

// Shares the moments of a cell of the padded grid among the four that they reach. A cell past the
// last, such as the spare one, lies below the grid.
void spread(uint cell, uvec4 sums)
{
    const uvec4 NONE = uvec4(0u);
    uint row = cell / (grid_width + 1u);
    ivec2 place = ivec2(cell - row * (grid_width + 1u), row) - 1;
    add_weight(place, weight_from(sums, NONE, NONE, NONE));
    add_weight(place + ivec2(1, 0), weight_from(NONE, sums, NONE, NONE));
    add_weight(place + ivec2(0, 1), weight_from(NONE, NONE, sums, NONE));
    add_weight(place + ivec2(1, 1), weight_from(NONE, NONE, NONE, sums));
}
