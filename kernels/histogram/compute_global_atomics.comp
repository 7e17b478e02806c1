// A histogram with one invocation and one global atomic for each value. Equal values queue.
// defines:  LANES
// uniforms: count last_bin
// bindings: values cells
#include "histogram/compute_binning.glsl"

layout(local_size_x = LANES) in;
layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) buffer Cells { uint cells[]; };

void main()
{
    uint i = gl_GlobalInvocationID.x;
    uint bin = i < count ? bin_of(values[i]) : ~0u;
    if (bin <= last_bin)
        atomicAdd(cells[bin], 1u);
}
