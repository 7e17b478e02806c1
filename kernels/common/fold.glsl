// The operation that a reduction or a scan applies. Its identity is always the word 0: min and max
// both take the greatest of keys, which min flips and for which NaN is 0.
#include "common/element.glsl"

#define SUM 0
#define MIN 1
#define MAX 2

uint combine(uint a, uint b)
{
#if FOLD != SUM
    return max(a, b);
#elif TYPE == F32
    return floatBitsToUint(uintBitsToFloat(a) + uintBitsToFloat(b));
#else
    return a + b;
#endif
}

uvec4 combine(uvec4 a, uvec4 b)
{
    return uvec4(combine(a.x, b.x), combine(a.y, b.y), combine(a.z, b.z), combine(a.w, b.w));
}

uint combine_all(uvec4 quad) { return combine(combine(quad.x, quad.y), combine(quad.z, quad.w)); }

const uint FLIP = FOLD == MIN ? ~0u : 0u;

// From an element to what combine() takes, in the pass that reads the input.
uint lift(uint word)
{
#if LIFT && TYPE == F32
    return (word & 0x7FFFFFFFu) > 0x7F800000u ? 0u : key_of(word) ^ FLIP;
#elif LIFT
    return key_of(word) ^ FLIP;
#else
    return word;
#endif
}

// And back, in the pass that writes the result.
uint lower(uint word)
{
#if LOWER && TYPE == F32
    uint key = word ^ FLIP;
    return word == 0u ? 0x7FC00000u : key >= 0x80000000u ? key - 0x80000000u : 0u - key;
#elif LOWER
    return key_of(word ^ FLIP);
#else
    return word;
#endif
}

// Lifts the quad that starts at element `first`, with the identity from element `end` on.
uvec4 lift_until(uvec4 quad, uint first, uint end)
{
    uvec4 kept = uvec4(lessThan(first + uvec4(0u, 1u, 2u, 3u), uvec4(end)));
    return EACH(lift, quad) & (0u - kept);
}
