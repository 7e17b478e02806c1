// Follows each pass of scatter_blend_extreme.glsl: one point joins the limb just blended to those
// found before it.
// uniforms: shift
// bindings: found (found_at)
#include "common/fold/fold.glsl"
#include "common/blend/limbs_load.glsl"

void gather(uint i) { store_word(0u, lower(found_at(0u) | joined_word(0u) << shift)); }
