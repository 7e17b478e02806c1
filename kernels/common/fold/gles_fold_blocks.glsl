// Folds each block of 4 * QUADS * ROUNDS consecutive words to one. An invocation reads RESULTS
// blocks as whole quads, so the fixed cost of a fragment, vertex or point is spread over many
// elements. One pass shrinks the array by the size of a block.
// SKIP_TAIL_MASK lets the last block take in words past the end, where its result is not used.
// defines:  SKIP_TAIL_MASK RESULTS (UNROLL_RESULTS) ROUNDS QUADS (UNROLL_QUADS)
// uniforms: count
// bindings: values (values_quad)
#include "common/fold/fold.glsl"

uvec4 total = uvec4(0);
uint next_quad = 0u;

void take_quad(uint k)
{
    uvec4 quad = values_quad(next_quad + k);
#if SKIP_TAIL_MASK
    total = combine(total, quad);
#else
    uint first = 4u * (invocation * uint(RESULTS * ROUNDS * QUADS) + next_quad + k);
    total = combine(total, lift_until(quad, first, count));
#endif
}

void fold_block(uint block)
{
    total = uvec4(0u);
    for (uint round_ = 0u; round_ < uint(ROUNDS); round_++) {
        next_quad = (block * uint(ROUNDS) + round_) * uint(QUADS);
        UNROLL_QUADS(take_quad)
    }
    store_word(block, lower(combine_all(total)));
}

void gather(uint i)
{
    UNROLL_RESULTS(fold_block)
}
