// Finds a value's bin exactly. Device division is inexact, so the host works out where each bin
// starts and the cheapest rule that agrees; see binning.h. Keys count from the first in range.
// defines:  BINNING TYPE HISTOGRAMS
// uniforms: first_key scale_bits bin_shift origin_bits bias_bits last_bin range_is_empty last_key row_bins
// bindings: edges (edges_at)
#include "histogram/rows.glsl"

// BINNING is a BinningRule of binning.h. The one after these is BINNING_SEARCH.
#define BINNING_SHIFT 0
#define BINNING_SCALE 1
#define BINNING_GUESS 2

// A value outside the range gets a number past the last bin.
uint bin_of(uint word)
{
    uint key = key_of(word) - first_key;
    float scale = uintBitsToFloat(scale_bits);
#if BINNING == BINNING_SHIFT
    return key >> bin_shift;
#else
#if BINNING == BINNING_SCALE
    uint bin = uint(int(uintBitsToFloat(word) * scale));
#elif BINNING == BINNING_GUESS
#if TYPE == TYPE_F32
    float past_first = uintBitsToFloat(word) - uintBitsToFloat(origin_bits);
#else
    float past_first = float(key);
#endif
    // The guess is good to half a bin, so the nearest edge settles it.
    uint nearest = min(uint(int(past_first * scale + uintBitsToFloat(bias_bits))), last_bin);
    uint bin = nearest - uint(key < edges_at(nearest));
#else
    uint bin = 0u;
    for (uint left = last_bin + 1u; left > 1u; left -= left / 2u)
        bin += edges_at(bin + left / 2u) <= key ? left / 2u : 0u;
    bin |= range_is_empty;
#endif
    return key <= last_key ? bin : ~0u;
#endif
}

// An element's cell in one row. A value outside the range gets a number past the last cell.
uint cell_of(uint word, uint row)
{
    uint bin = bin_of(value_in(word, row));
#if HISTOGRAMS == 1
    return bin;
#else
    return bin <= last_bin ? row * row_bins + bin : ~0u;
#endif
}

uvec4 cells_of(uvec4 quad, uint row)
{
    return uvec4(cell_of(quad.x, row), cell_of(quad.y, row), cell_of(quad.z, row),
                 cell_of(quad.w, row));
}

// The same for the quad that starts at element `first`, dropping those from element `end` on.
uvec4 cells_until(uvec4 quad, uint row, uint first, uint end)
{
    return cells_of(quad, row) | past_end(first, end);
}
