// A bitonic network over the HELD quads in `keys`. Once unrolled every index is constant, so the
// keys stay in registers.
// defines:  HELD (UNROLL_HELD)

const uint NO_KEY = ~0u;

uvec4 keys[HELD];
uint partner_bits = 0u;

// Mesa warns of a global that is read above its first assignment.
void set_keys(uint q, uvec4 quad) { keys[q] = quad; }

uvec4 order_pairs(uvec4 k) { return uvec4(min(k.xz, k.yw), max(k.xz, k.yw)).xzyw; }
uvec4 sort_bitonic(uvec4 k) { return order_pairs(uvec4(min(k.xy, k.zw), max(k.xy, k.zw))); }
void finish_quad(uint q) { set_keys(q, sort_bitonic(keys[q])); }

// Comparing two sorted stretches from the outside in leaves each half bitonic.
void exchange_mirrored(uint q)
{
    uint other = q ^ partner_bits;
    if (q < other) {
        uvec4 low = min(keys[q], keys[other].wzyx);
        set_keys(other, max(keys[q].wzyx, keys[other]));
        set_keys(q, low);
    }
}

void exchange(uint q)
{
    uint other = q ^ partner_bits;
    if (q < other) {
        uvec4 low = min(keys[q], keys[other]);
        set_keys(other, max(keys[q], keys[other]));
        set_keys(q, low);
    }
}

void exchange_across(uint span)
{
    partner_bits = span;
    UNROLL_HELD(exchange)
}

// Merges each two sorted stretches of `quads` quads.
void merge_stretches(uint quads)
{
    partner_bits = 2u * quads - 1u;
    UNROLL_HELD(exchange_mirrored)
    if (quads > 4u)
        exchange_across(4u);
    if (quads > 2u)
        exchange_across(2u);
    if (quads > 1u)
        exchange_across(1u);
    UNROLL_HELD(finish_quad)
}
