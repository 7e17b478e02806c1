// Packs up to 32 cells into each word, once, before the first step.
// bindings: values (values_at4)
#include "map/life/bits.glsl"

void gather(uint i)
{
    // The cells need not start on a quad.
    uint first = first_cell(i), taken = cells_in(i), word = 0u;
    for (uint q = first / 4u; 4u * q < first + taken; q++) {
        uvec4 bit = 4u * q + uvec4(0u, 1u, 2u, 3u) - first;
        uvec4 set = (min(values_at4(q), 1u) & uvec4(lessThan(bit, uvec4(taken)))) << (bit & 31u);
        word |= set.x | set.y | set.z | set.w;
    }
    store_word(0u, word);
}
