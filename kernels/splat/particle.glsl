// A particle in sixteenths of a cell. All that follows is integer arithmetic, so it is exact.
// Each ?: is between plain names, since anything more compiles to a branch.
// defines:  BILINEAR
// uniforms: grid_width grid_height

const uint OFF_GRID = ~0u;

// floor(16 x), going by the bits where a driver might flush a subnormal or lose a NaN.
int sixteenths(uint word)
{
    uint magnitude = word & 0x7FFFFFFFu;
    int rounded = int(floor(16.0 * uintBitsToFloat(word)));
    int negative = min(rounded, -1);
    rounded = word > 0x80000000u ? negative : rounded;
    return magnitude < 0x49800000u ? rounded : -1024; // from 2^20 on, it is off any grid
}

ivec2 particle_at(uvec2 words) { return ivec2(sixteenths(words.x), sixteenths(words.y)); }

uint cell_number(ivec2 cell, uvec2 size)
{
    uint number = uint(cell.y) * size.x + uint(cell.x);
    return all(lessThan(uvec2(cell), size)) ? number : OFF_GRID;
}

// A corner is (0, 0) for the particle's own cell, up to (1, 1) for the diagonal neighbour.
uint corner_cell(ivec2 particle, ivec2 corner)
{
    return cell_number((particle >> 4) + corner, uvec2(grid_width, grid_height));
}

uint corner_weight(ivec2 particle, ivec2 corner)
{
#if BILINEAR
    ivec2 fraction = particle & 15;
    return uint((corner.x == 1 ? fraction.x : 16 - fraction.x) *
                (corner.y == 1 ? fraction.y : 16 - fraction.y));
#else
    return 1u;
#endif
}

const uint CORNERS = BILINEAR == 1 ? 4u : 1u;
ivec2 corner_of(uint k) { return ivec2(k & 1u, k >> 1); }

// On a grid with one more row above and column to the left, so that any particle that reaches the
// real grid has a cell.
uint padded_cell(ivec2 particle)
{
    return cell_number((particle >> 4) + 1, uvec2(grid_width, grid_height) + 1u);
}
