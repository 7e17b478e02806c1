// Loads particle i. A texel holds two.
// bindings: positions (positions_at4)
#include "splat/particle.glsl"

ivec2 load_particle(uint i)
{
    uvec4 pair = positions_at4(i >> 1);
    return particle_at((i & 1u) == 0u ? pair.xy : pair.zw);
}
