// One point that joins the limb just blended to those found before it.
#include "common/fold/fold.glsl"
#include "common/blend/limbs_load.glsl"

void gather(uint i) { store_word(0u, lower(found_at(0u) | joined_word(0u) << shift)); }
