// Fetches words from the positions that gles_digit_keys.glsl noted, now sorted: one load for each.
// Past the end come the greatest words, as after any sort.
// uniforms: position_bits count
// bindings: order (order_quad) words (words_at)
#include "common/tail.glsl"

void gather(uint i)
{
    uint mask = (1u << position_bits) - 1u;
    uvec4 at = (4u * i & ~mask) | (order_quad(0u) & mask);
    uvec4 found = uvec4(words_at(at.x), words_at(at.y), words_at(at.z), words_at(at.w));
    store_quad(0u, found | past_end(4u * i, count));
}
