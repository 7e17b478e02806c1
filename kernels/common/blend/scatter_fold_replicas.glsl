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
    for (uint replica = 0u; replica < replicas; replica++)
        total += joined_quad(replica * replica_quads + invocation * uint(QUADS) + k);
    store_quad(k, total);
}

void gather(uint i)
{
    UNROLL_QUADS(fold_quad)
}
