// Scans one tile in registers. A team takes a stretch of the tile in QUADS rounds, and in each
// round its members load neighbouring quads.
// defines:  QUADS LANES
// uniforms: count
// bindings: prefixes
#include "common/fold/compute_workgroup.glsl"
#include "scan/prefixes.glsl"

layout(binding = 1) writeonly buffer Prefixes { uvec4 prefixes[]; };

uvec4 quads[QUADS];
uint earlier_teams;

uint quad_index(uint tile, uint k)
{
    return (tile * uint(LANES) + team_first) * uint(QUADS) + k * team_size + rank;
}

// Returns the tile's sum.
uint scan_tile(uint tile)
{
    for (uint k = 0u; k < uint(QUADS); k++)
        quads[k] = load_quad(quad_index(tile, k));

    uint earlier_rounds = 0u;
    for (uint k = 0u; k < uint(QUADS); k++) {
        uint own = combine_all(quads[k]);
        uint running = combine(earlier_rounds, team_sum_before(own));
        quads[k] = scan_quad(quads[k], running);
        earlier_rounds = combine(earlier_rounds, team_fold(own));
    }
    uvec2 sums = across_teams(earlier_rounds);
    earlier_teams = sums.x;
    return sums.y;
}

void store_tile(uint tile, uint earlier_tiles)
{
    uvec4 offset = uvec4(combine(earlier_tiles, earlier_teams));
    for (uint k = 0u; k < uint(QUADS); k++)
        if (4u * quad_index(tile, k) < count)
            prefixes[quad_index(tile, k)] = combine(offset, quads[k]);
}
