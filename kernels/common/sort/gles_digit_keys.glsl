// Lets a sort of words carry values along: a word is one digit of a key, and then the key's
// position, which also keeps equal digits in order. It is one pass over the keys.
// uniforms: digit_shift digit_mask position_bits
// bindings: keys (keys_quad)
void gather(uint i)
{
    uvec4 digits = keys_quad(0u) >> digit_shift & digit_mask;
    uvec4 positions = (4u * i + uvec4(0u, 1u, 2u, 3u)) & ((1u << position_bits) - 1u);
    store_quad(0u, digits << position_bits | positions);
}
