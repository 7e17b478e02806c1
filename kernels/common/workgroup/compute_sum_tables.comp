// Sums the private tables. Each invocation takes sixteen quads of cells. It reads those from every
// table, so the work is cells * tables.
// defines:  LANES
// uniforms: first_tile count table_count table_words
// bindings: cells
#include "common/workgroup/compute_serial.glsl"

layout(binding = 1) writeonly buffer Cells { uvec4 cells[]; };

void main()
{
    uint first = 16u * gl_GlobalInvocationID.x, bound_from = 16u * uint(LANES) * first_tile;
    for (uint q = first; q < first + 16u && 4u * q < count; q++) {
        uvec4 total = uvec4(0u);
        for (uint table = 0u; table < table_count; table++)
            total += load_quad(table * (table_words / 4u) + bound_from + q);
        cells[q] = total;
    }
}
