// Ends a round of blending, without collisions: joins each replica's limbs into words, and adds the
// replicas to the totals of the rounds before. It reads every replica once.
// defines:  CARRIES QUADS (UNROLL_QUADS)
// uniforms: replicas replica_quads
// bindings: earlier (earlier_quad)
#include "common/blend/limbs_load.glsl"

void fold_quad(uint k)
{
#if CARRIES
    uvec4 total = earlier_quad(k);
#else
    uvec4 total = uvec4(0u);
#endif
    // Not counted in replicas: radeonsi would unroll that whole, and fill the registers with loads.
    uint first = invocation * uint(QUADS) + k;
    for (uint q = first; q < first + replicas * replica_quads; q += replica_quads)
        total += joined_quad(q);
    store_quad(k, total);
}

void gather(uint i)
{
    UNROLL_QUADS(fold_quad)
}
