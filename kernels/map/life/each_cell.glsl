// One step of Life, with one invocation and nine loads for each cell.
// uniforms: grid_width cells
// bindings: values (values_at)
#include "common/gather/gather.glsl"

void gather(uint i)
{
    uint column = i % grid_width, alive = 0u;
    for (uint dy = 0u; dy < 3u; dy++) {
        for (uint dx = 0u; dx < 3u; dx++) {
            // Whatever lies before the first row or column wraps round to a huge number.
            uint at = i + (dy - 1u) * grid_width + dx - 1u;
            if (column + dx - 1u < grid_width && at < cells)
                alive += uint(values_at(at) != 0u);
        }
    }
    store_word(0u, uint(alive == 3u || (alive == 4u && values_at(i) != 0u)));
}
