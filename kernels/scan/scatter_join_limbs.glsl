// Ends a scan by blending: one collision-free point for each element turns its limbs into a word.
#include "common/blend/limbs_load.glsl"

void gather(uint i) { store_word(0u, joined_word(i)); }
