// An exact integer sum by blending: one point for each value, split into limbs, all for one cell.
// A collision-free pass then joins the limbs and adds up the batches.
// bindings: values (values_at)
#include "common/blend/scatter_add.glsl"

void contribute(uint i) { add(0u, uvec4(values_at(i))); }
