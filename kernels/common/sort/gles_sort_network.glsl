// A bitonic network over the QUADS quads in `keys`. Once unrolled every index is constant, so the
// keys stay in registers.
// defines:  QUADS (UNROLL_QUADS)

const uint NO_KEY = ~0u;

uvec4 keys[QUADS];
uint partner_bits = 0u;

// Mesa warns of a global that is read above its first assignment.
void set_keys(uint q, uvec4 quad) { keys[q] = quad; }

void exchange(uint q)
{
    uint other = q ^ partner_bits;
    if (q < other) {
        uvec4 low = min(keys[q], keys[other]);
        set_keys(other, max(keys[q], keys[other]));
        set_keys(q, low);
    }
}

uvec4 order_pairs(uvec4 k) { return uvec4(min(k.xz, k.yw), max(k.xz, k.yw)).xzyw; }

void finish_quad(uint q)
{
    uvec4 k = keys[q];
    keys[q] = order_pairs(uvec4(min(k.xy, k.zw), max(k.xy, k.zw)));
}

void exchange_across(uint span)
{
    partner_bits = span;
    UNROLL_QUADS(exchange)
}

// Sorts each stretch of `quads` quads, which must be bitonic.
void sort_bitonic(uint quads)
{
    if (quads >= 8u)
        exchange_across(4u);
    if (quads >= 4u)
        exchange_across(2u);
    if (quads >= 2u)
        exchange_across(1u);
    UNROLL_QUADS(finish_quad)
}

void store_keys(uint q) { store_quad(q, keys[q]); }
