// Counts with no indexed writes, which would leave a GPU's registers. The 8-bit counters of a span
// of 32 bins are bit-sliced: word p has bit p of each. A value is a word with one bit set, and an
// adder made of logic takes two such words at a time, so it costs seven operations for each span.
// defines:  SPANS (UNROLL_SPANS)

uvec4 low[SPANS], high[SPANS]; // bits 0 to 3, and 4 to 7
uvec4 fours[SPANS];            // what the last quads carried out of bit 1
uvec4 one_hot = uvec4(0u), hot_span = uvec4(0u);

void clear_span(uint k) { low[k] = high[k] = fours[k] = uvec4(0u); }

// Adds a and b to one bit of 32 counters, and returns the carries.
uint add_bits(inout uint bits, uint a, uint b)
{
    uint odd = bits ^ a, carries = (bits & a) | (odd & b);
    bits = odd ^ b;
    return carries;
}

uint add_four(inout uint ones, inout uint twos, uvec4 bits)
{
    uint first = add_bits(ones, bits.x, bits.y), second = add_bits(ones, bits.z, bits.w);
    return add_bits(twos, first, second);
}

void add_to_span(uint k)
{
    uvec4 bits = one_hot & -uvec4(equal(hot_span, uvec4(k)));
    fours[k] = uvec4(fours[k].yzw, add_four(low[k].x, low[k].y, bits));
}

// Bins past the last span are dropped. After at most four calls, every span needs carry_fours.
void count_four(uvec4 bins)
{
    one_hot = uvec4(1u) << (bins & 31u);
    hot_span = bins >> 5;
    UNROLL_SPANS(add_to_span)
}

void carry_fours(uint k)
{
    uint carries = add_four(low[k].z, low[k].w, fours[k]);
    fours[k] = uvec4(0u);
    carries = add_bits(high[k].x, carries, 0u);
    carries = add_bits(high[k].y, carries, 0u);
    high[k].w ^= add_bits(high[k].z, carries, 0u);
}

// One step of transposing eight words: each even word trades its bits outside `mask` for the next
// word's bits inside it. The even words then go in `a`, and the odd ones in `b`.
void transpose_step(inout uvec4 a, inout uvec4 b, uint shift, uint mask)
{
    uvec4 first = uvec4(a.xz, b.xz), second = uvec4(a.yw, b.yw);
    uvec4 differences = (first >> shift ^ second) & mask;
    a = first ^ differences << shift;
    b = second ^ differences;
}

// Stores the counters as bytes, in the order of their bins.
void store_span(uint k)
{
    uvec4 a = low[k], b = high[k];
    transpose_step(a, b, 1u, 0x55555555u);
    transpose_step(a, b, 2u, 0x33333333u);
    transpose_step(a, b, 4u, 0x0F0F0F0Fu);
    transpose_step(a, b, 8u, 0x00FF00FFu);
    transpose_step(a, b, 16u, 0x0000FFFFu);
    store_quad(2u * k, a);
    store_quad(2u * k + 1u, b);
}
