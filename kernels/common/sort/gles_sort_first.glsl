// The first pass of a merge sort: each invocation sorts 4 * QUADS keys in registers. Every key is
// read and written once.
// defines:  QUADS (UNROLL_QUADS)
// uniforms: count
// bindings: unsorted (unsorted_quad)
#include "common/sort/gles_sort_network.glsl"
#include "common/tail.glsl"

void start_quad(uint q)
{
    uint first = 4u * (invocation * uint(QUADS) + q);
    keys[q] = order_pairs(unsorted_quad(q) | past_end(first, count)).xywz;
}

// Comparing two sorted stretches from the outside in leaves each half bitonic.
void exchange_mirrored(uint q)
{
    uint other = q ^ partner_bits;
    if (q < other) {
        uvec4 low = min(keys[q], keys[other].wzyx);
        keys[other] = max(keys[q].wzyx, keys[other]);
        keys[q] = low;
    }
}

void merge_stretches(uint quads)
{
    partner_bits = 2u * quads - 1u;
    UNROLL_QUADS(exchange_mirrored)
    sort_bitonic(quads);
}

void gather(uint i)
{
    UNROLL_QUADS(start_quad)
    sort_bitonic(1u);
    merge_stretches(1u);
#if QUADS >= 4
    merge_stretches(2u);
#endif
#if QUADS >= 8
    merge_stretches(4u);
#endif
    UNROLL_QUADS(store_keys)
}
