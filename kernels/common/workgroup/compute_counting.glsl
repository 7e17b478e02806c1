// Counts one tile in shared memory. In each round an invocation loads BATCH quads before it uses
// any, and neighbouring invocations load neighbouring quads.
//
// The kernel defines open_cache(), flush_cache() and take_quad(), which must leave out elements
// from `count` on.
// defines:  QUAD_ELEMENTS BATCH LANES
// uniforms: count rounds
// bindings: values

layout(binding = 0) readonly buffer Values { uvec4 values[]; };

void take_quad(uvec4 quad, uint q);

void take_batch(uint first)
{
    uint last = (count - 1u) / uint(QUAD_ELEMENTS);
    uvec4 batch[BATCH];
    for (uint k = 0u; k < uint(BATCH); k++)
        batch[k] = values[min(first + k * uint(LANES), last)];
    // Were this loop unrolled, Mesa would move each load down to its use, and none would overlap.
    for (uint q = first; q < min(first + uint(BATCH * LANES), last + 1u); q += uint(LANES)) {
        take_quad(batch[0], q);
        for (uint k = 1u; k < uint(BATCH); k++)
            batch[k - 1u] = batch[k];
    }
}

void main()
{
    open_cache();
    for (uint k = gl_WorkGroupID.x * rounds; k < (gl_WorkGroupID.x + 1u) * rounds; k++)
        take_batch(k * uint(BATCH * LANES) + gl_LocalInvocationIndex);
    flush_cache();
}
