// Every element travels as the 32 bits of a word. TYPE is an ElementType of element.h: one of the
// two below, or else an integer. An i32 needs no code of its own: sums are the same bits as a
// u32's, and the host's uniforms put it in order.
// defines:  TYPE
#include "common/tail.glsl"

#define TYPE_F32 2
#define TYPE_RGBA8 3

#define EACH(f, quad) uvec4(f(quad.x), f(quad.y), f(quad.z), f(quad.w))

uint luma_of(uint pixel)
{
    uvec3 channels = uvec3(pixel, pixel >> 8, pixel >> 16) & 255u;
    return (54u * channels.r + 183u * channels.g + 19u * channels.b + 128u) >> 8;
}

// A word that orders as the element does. Floats go by their bits, since a driver may flush
// subnormals or lose NaN: -0 and 0 get one key, and NaN lies beyond the infinities.
uint key_of(uint word)
{
#if TYPE == TYPE_F32
    uint negative = uint(int(word) >> 31);
    return ((word & 0x7FFFFFFFu ^ negative) - negative) ^ 0x80000000u;
#elif TYPE == TYPE_RGBA8
    return luma_of(word);
#else
    return word;
#endif
}
