// Folds BLOCK words to one. `lanes` neighbouring invocations share a span of as many blocks, and
// take its quads in turn, so together they read straight through memory. Blocks are long, and two
// passes fold a million words. Each round of QUADS has its own subtotal, which bounds the rounding.
// defines:  BLOCK QUADS (UNROLL_QUADS)
// uniforms: lanes count
// bindings: values (values_at4)
#include "common/fold/fold.glsl"

uvec4 subtotal = uvec4(0u);
uint next_quad = 0u;

void take_quad(uint k)
{
    uvec4 quad = values_at4(next_quad + k * lanes);
    subtotal = combine(subtotal, EACH(lift, quad));
}

void gather(uint i)
{
    uint lane = i & (lanes - 1u);
    uint start = (i - lane) * uint(BLOCK);
    uint end = min(start + lanes * uint(BLOCK), count);
    uint step_quads = lanes * uint(QUADS);

    uvec4 total = uvec4(0u);
    for (next_quad = start / 4u + lane; next_quad - lane + step_quads <= end / 4u;
         next_quad += step_quads) {
        subtotal = uvec4(0u);
        UNROLL_QUADS(take_quad)
        total = combine(total, subtotal);
    }
    for (; 4u * next_quad < end; next_quad += lanes)
        total = combine(total, lift_until(values_at4(next_quad), 4u * next_quad, end));
    store_word(0u, lower(combine_all(total)));
}
