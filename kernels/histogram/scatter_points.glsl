// A histogram by blending: one point for each value adds 1 to its bin's pixel. That is n points
// for each row, and those of one bin queue.
// defines:  HISTOGRAMS
// uniforms: last_cell
// bindings: values (values_at)
#include "common/blend/scatter_add.glsl"
#include "histogram/binning.glsl"

void contribute(uint i)
{
    uint cell = cell_of(values_at(i / uint(HISTOGRAMS)), i % uint(HISTOGRAMS));
    if (cell <= last_cell)
        add(cell, uvec4(1u));
}
