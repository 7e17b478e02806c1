// TYPE is one of these, and every element travels as the 32 bits of a word. An i32 is a u32 to a
// shader: sums are the same bits, and the host's constants see to order.
#include "common/tail.glsl"

#define U32 0
#define F32 2
#define RGBA8 3

#define EACH(f, quad) uvec4(f(quad.x), f(quad.y), f(quad.z), f(quad.w))

// A word that orders as the element does. Floats go by their bits, since a driver may flush
// subnormals or lose NaN: -0 and 0 get one key, and NaN lies beyond the infinities.
uint key_of(uint word)
{
#if TYPE == F32
    uint negative = uint(int(word) >> 31);
    return ((word & 0x7FFFFFFFu ^ negative) - negative) ^ 0x80000000u;
#elif TYPE == RGBA8
    uvec3 channels = uvec3(word, word >> 8, word >> 16) & 255u;
    return (54u * channels.r + 183u * channels.g + 19u * channels.b + 128u) >> 8;
#else
    return word;
#endif
}
