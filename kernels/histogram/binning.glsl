// Finds a value's bin exactly. Device division is inexact, so the host works out each bin's first
// key (`edges`) and the cheapest rule that agrees with them; see binning.h.
#include "common/element.glsl"

#define BY_SHIFT 0
#define BY_SCALE 1
#define BY_GUESS 2

const uint DROPPED = ~0u;

uint bin_of(uint word)
{
    uint key = key_of(word);
    float scale = uintBitsToFloat(scale_bits);
#if BINNING == BY_SHIFT
    uint bin = (key - first_key) >> bin_shift;
#elif BINNING == BY_SCALE
    uint bin = uint(int(uintBitsToFloat(word) * scale));
#elif BINNING == BY_GUESS
#if TYPE == F32
    float past_first = uintBitsToFloat(word) - uintBitsToFloat(origin_bits);
#else
    float past_first = float(key - first_key);
#endif
    // The guess is good to half a bin, so the nearest edge settles it.
    uint nearest = min(uint(int(past_first * scale + uintBitsToFloat(bias_bits))), last_bin);
    uint bin = nearest - uint(key < edges_at(nearest));
#else
    uint bin = 0u;
    for (uint left = last_bin + 1u; left > 1u; left -= left / 2u)
        bin += edges_at(bin + left / 2u) <= key ? left / 2u : 0u;
#endif
    return key >= first_key && key <= last_key ? bin : DROPPED;
}

// The bins of the quad that starts at element `first`, dropping those from element `end` on.
uvec4 bins_until(uvec4 quad, uint first, uint end)
{
    uvec4 past_end = uvec4(greaterThanEqual(first + uvec4(0u, 1u, 2u, 3u), uvec4(end)));
    return EACH(bin_of, quad) | (0u - past_end);
}
