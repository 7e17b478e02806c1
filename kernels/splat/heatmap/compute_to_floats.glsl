// Turns each cell's two words into a float. `other` has the greatest weight. It is one pass over
// the grid.
// bindings: values (values_at) other (other_at)
#include "common/gather/gather.glsl"
#include "splat/heatmap/fixed_point.glsl"

void gather(uint cell)
{
    // With both words signed, a small negative sum is not the difference of two large floats.
    uint low = values_at(2u * cell), high = values_at(2u * cell + 1u) + (low >> 31);
    float units = float(int(high)) * 4294967296.0 + float(int(low));
    store_word(0u, floatBitsToUint(from_units(units, other_at(0u))));
}
