// The first pass of a merge sort: each invocation makes 4 * HELD keys, and sorts them in registers.
// The shader that includes this defines make_keys().
// defines:  HELD (UNROLL_HELD)
// uniforms: first_quad count
#include "common/sort/gles_key_texels.glsl"
#include "common/sort/gles_sort_network.glsl"
#include "common/tail.glsl"

// Keys 4 * quad to 4 * quad + 3. Those from `count` on may be anything.
uvec4 make_keys(uint quad);

uvec4 newest = uvec4(0u);

void move_down(uint q) { keys[q] = q + 1u < uint(HELD) ? keys[(q + 1u) % uint(HELD)] : newest; }
void store_held(uint q) { store_keys(q, keys[q]); }

void gather(uint i)
{
    // Unrolled, a make_keys() that loops can take minutes to compile. Moving the keys down keeps
    // every index constant.
    uint quad = first_quad + i * uint(HELD), end = quad + uint(HELD);
    do {
        newest = order_pairs(fit_keys(make_keys(quad) | past_end(4u * quad, count))).xywz;
        UNROLL_HELD(move_down)
    } while (++quad < end);
    UNROLL_HELD(finish_quad)
    merge_stretches(1u);
#if HELD >= 4
    merge_stretches(2u);
#endif
#if HELD >= 8
    merge_stretches(4u);
#endif
#if HELD >= 16
    merge_stretches(8u);
#endif
    UNROLL_HELD(store_held)
}
