// A histogram by blending: one point for each value adds 1 to its bin's pixel. That is n points,
// and those of one bin queue.
// uniforms: last_bin
// bindings: values (values_at)
#include "common/blend/scatter_add.glsl"
#include "histogram/binning.glsl"

void contribute(uint i)
{
    uint bin = bin_of(values_at(i));
    if (bin <= last_bin)
        add(bin, uvec4(1u));
}
