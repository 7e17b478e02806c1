// Accumulates rows of partial sums by blending: a point adds four cells of one row to their pixel.
// That is one point for many elements, not one for each.
// uniforms: quads
// bindings: sums (sums_at4)
#include "common/blend/scatter_add.glsl"

void contribute(uint point) { add(point % quads, sums_at4(point)); }
