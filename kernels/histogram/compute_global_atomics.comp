// A histogram with one invocation and one global atomic for each value. Equal values queue.
// defines:  LANES HISTOGRAMS
// uniforms: count last_cell
// bindings: values cells
#include "histogram/compute_binning.glsl"

layout(local_size_x = LANES) in;
layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) buffer Cells { uint cells[]; };

void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= count)
        return;
    uint word = values[i];
    for (uint row = 0u; row < uint(HISTOGRAMS); row++) {
        uint cell = cell_of(word, row);
        if (cell <= last_cell)
            atomicAdd(cells[cell], 1u);
    }
}
