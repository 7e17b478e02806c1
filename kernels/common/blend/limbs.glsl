// Blending adds floats or 8-bit fractions, which hold only small counts exactly. So a word travels
// as LIMBS pieces of LIMB_BITS bits, one to a channel, each with room above it for a batch's sum.
// With no limbs the word is a float, and travels as it is.
// defines:  FULL_SCALE LIMB_BITS LIMBS VALUES

uvec4 to_channels(uvec4 counts)
{
    return floatBitsToUint(vec4(counts) * (1.0 / float(FULL_SCALE)));
}

uvec4 from_channels(uvec4 channels)
{
#if FULL_SCALE == 1
    return uvec4(uintBitsToFloat(channels));
#else
    return uvec4(uintBitsToFloat(channels) * float(FULL_SCALE) + 0.5);
#endif
}

// The shifts of the four limbs in one word's quad k.
uvec4 limb_shifts(uint k) { return (4u * k + uvec4(0u, 1u, 2u, 3u)) * uint(LIMB_BITS); }

// Takes VALUES words. One word's limbs lie side by side; of four words, quad k has limb k of each.
void store_limbs(uvec4 words)
{
#if LIMBS == 0
    store_quad(0u, words);
#elif LIMBS == 1
    store_quad(0u, to_channels(words));
#else
    const uint mask = (1u << LIMB_BITS) - 1u;
    for (uint k = 0u; k < uint(VALUES * LIMBS / 4); k++) {
        uvec4 shifted = VALUES == 4 ? words >> (k * uint(LIMB_BITS)) : words.xxxx >> limb_shifts(k);
        store_quad(k, to_channels(shifted & mask));
    }
#endif
}
