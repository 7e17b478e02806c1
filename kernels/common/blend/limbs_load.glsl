// Puts summed limbs in the array `values` back together, modulo 2^32.
// defines:  LIMBS VALUES LIMB_BITS
// bindings: values (values_at values_at4)
#include "common/blend/limbs.glsl"

// Word i, where a point carried one word.
uint joined_word(uint i)
{
#if LIMBS == 0
    return values_at(i);
#elif LIMBS == 1
    return from_channels(uvec4(values_at(i))).x;
#else
    uvec4 parts = uvec4(0u);
    for (uint k = 0u; k < uint(LIMBS / 4); k++)
        parts += from_channels(values_at4(i * uint(LIMBS / 4) + k)) << limb_shifts(k);
    return parts.x + parts.y + parts.z + parts.w;
#endif
}

// Words 4q to 4q + 3.
uvec4 joined_quad(uint q)
{
#if VALUES == 4
    uvec4 words = uvec4(0u);
    for (uint k = 0u; k < uint(LIMBS); k++)
        words += from_channels(values_at4(q * uint(LIMBS) + k)) << (k * uint(LIMB_BITS));
    return words;
#else
    uint i = 4u * q;
    return uvec4(joined_word(i), joined_word(i + 1u), joined_word(i + 2u), joined_word(i + 3u));
#endif
}
