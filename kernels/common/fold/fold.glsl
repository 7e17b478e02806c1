// The operation that a reduction or a scan applies: a sum, or with EXTREME the greatest of keys.
// Its identity is always the word 0. The uniform `flip` turns an order round for min, or moves
// an i32's sign; NaN gets the key 0, so it is ignored.
// defines:  EXTREME TYPE
// uniforms: flip unflip to_float
#include "common/element.glsl"

#if EXTREME
#define combine(a, b) max(a, b)
#elif TYPE == TYPE_F32
#define combine(a, b) floatBitsToUint(uintBitsToFloat(a) + uintBitsToFloat(b))
#else
#define combine(a, b) ((a) + (b))
#endif

uint combine_all(uvec4 quad) { return combine(combine(quad.x, quad.y), combine(quad.z, quad.w)); }

// From an element to what combine() takes. Only the pass that reads the input has work to do.
uint lift(uint word)
{
#if EXTREME && TYPE == TYPE_F32
    uint is_number = uint(int((word & 0x7FFFFFFFu) - 0x7F800001u) >> 31);
    return (key_of(word) ^ flip) & is_number;
#elif EXTREME
    return word ^ flip;
#else
    return word;
#endif
}

// And back, in the pass that writes the result: `unflip` is the first pass's flip, and
// `to_float` is set for floats.
uint lower(uint word)
{
#if EXTREME
    uint key = word ^ unflip;
    uint real = word == 0u ? 0x7FC00000u : key >= 0x80000000u ? key - 0x80000000u : 0u - key;
    return to_float != 0u ? real : key;
#else
    return word;
#endif
}

// Lifts the quad that starts at element `first`, with the identity from element `end` on.
uvec4 lift_until(uvec4 quad, uint first, uint end)
{
    return EACH(lift, quad) & ~past_end(first, end);
}
