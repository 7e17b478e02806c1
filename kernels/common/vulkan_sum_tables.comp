// Sums the private tables. Each invocation takes sixteen quads of cells.
#include "common/vulkan_serial.glsl"

layout(binding = 1) writeonly buffer Cells { uvec4 cells[]; };

void main()
{
    uint first = 16 * gl_GlobalInvocationID.x, bound_from = 16 * LANES * first_tile;
    for (uint q = first; q < first + 16 && 4 * q < count; q++) {
        uvec4 total = uvec4(0);
        for (uint table = 0; table < table_count; table++)
            total += load_quad(table * (table_words / 4) + bound_from + q);
        cells[q] = total;
    }
}
