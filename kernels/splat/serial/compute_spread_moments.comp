// Sums the packed moments of the private tables, and spreads them onto the first workgroup's grid.
// Each invocation takes sixteen quads of cells from every table, so the work is cells * tables.
// defines:  LANES
// uniforms: first_tile table_words count table_count
// bindings: grids
#include "common/workgroup/compute_serial.glsl"

layout(binding = 1) buffer Grids { uint grids[]; };
const uint own_grid = 0u;
#include "splat/serial/compute_packed_moments.glsl"

void main()
{
    uint first = 16u * gl_GlobalInvocationID.x, bound_from = 16u * uint(LANES) * first_tile;
    uint table_quads = table_words / 4u;
    for (uint q = first; q < first + 16u && 4u * q < count; q++) {
        uvec4 x = uvec4(0u), y = x, z = x, w = x;
        for (uint at = bound_from + q; at < table_count * table_quads; at += table_quads) {
            uvec4 words = load_quad(at);
            x += unpack_moments(words.x);
            y += unpack_moments(words.y);
            z += unpack_moments(words.z);
            w += unpack_moments(words.w);
        }
        for (uint k = 0u; k < 4u; k++, x = y, y = z, z = w)
            spread(4u * (bound_from + q) + k, x);
    }
}
