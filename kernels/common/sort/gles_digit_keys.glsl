// Lets a sort of words carry values along: a word is one digit of a key, and then the key's
// position, which also keeps equal digits in order.
// uniforms: digit_shift digit_mask position_bits
// bindings: unsorted (unsorted_at4)
#include "common/sort/gles_sort_first.glsl"

uvec4 make_keys(uint quad)
{
    uvec4 digits = unsorted_at4(quad) >> digit_shift & digit_mask;
    uvec4 positions = (4u * quad + uvec4(0u, 1u, 2u, 3u)) & ((1u << position_bits) - 1u);
    return digits << position_bits | positions;
}
