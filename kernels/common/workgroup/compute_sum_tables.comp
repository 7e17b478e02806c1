// Sums the private tables. Each invocation takes sixteen quads of cells. It reads those from every
// table, so the work is cells * tables.
// defines:  LANES
// uniforms: first_tile table_words count table_count
// bindings: cells
#include "common/workgroup/compute_serial.glsl"

layout(binding = 1) writeonly buffer Cells { uvec4 cells[]; };

void main()
{
    uint first = 16u * gl_GlobalInvocationID.x, bound_from = 16u * uint(LANES) * first_tile;
    uint table_quads = table_words / 4u;
    for (uint q = first; q < first + 16u && 4u * q < count; q++) {
        uvec4 total = uvec4(0u);
        for (uint at = bound_from + q; at < table_count * table_quads; at += table_quads)
            total += load_quad(at);
        cells[q] = total;
    }
}
