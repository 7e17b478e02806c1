// TYPE is one of these, and every element travels as the 32 bits of a word.
#define U32 0
#define I32 1
#define F32 2
#define RGBA8 3

#define EACH(f, quad) uvec4(f(quad.x), f(quad.y), f(quad.z), f(quad.w))

// A word that orders as the element does. Floats go by their bits, since a driver may flush
// subnormals or lose NaN: -0 and 0 get one key, and NaN lies beyond the infinities.
uint key_of(uint word)
{
#if TYPE == F32
    return word >= 0x80000000u ? 0u - word : word + 0x80000000u;
#elif TYPE == I32
    return word ^ 0x80000000u;
#elif TYPE == RGBA8
    return (54u * (word & 255u) + 183u * (word >> 8 & 255u) + 19u * (word >> 16 & 255u) + 128u) >> 8;
#else
    return word;
#endif
}
