// Accumulates partial histograms by blending: a point adds four bins of one to their pixel. That is
// one point for every few hundred values, not one for each.
// uniforms: quads
// bindings: sums (sums_at4)
#include "common/blend/scatter_add.glsl"

void contribute(uint point) { add(point % quads, sums_at4(point)); }
