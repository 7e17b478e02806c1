// Ends a batch of blending, without collisions: joins each cell's digits into a float, and adds
// that to the batches before. It is one pass over the grid.
// defines:  QUADS (UNROLL_QUADS)
// bindings: digits (digits_at4) earlier (earlier_quad) greatest (greatest_at)
#include "splat/heatmap/fixed_point.glsl"

uint greatest_bits = 0u;

float joined(uint cell)
{
    vec4 sums = uintBitsToFloat(digits_at4(cell));
    return from_units(((sums.x * 256.0 + sums.y) * 256.0 + sums.z) * 256.0 + sums.w, greatest_bits);
}

void add_quad(uint k)
{
    uint cell = 4u * (invocation * uint(QUADS) + k);
    vec4 batch = vec4(joined(cell), joined(cell + 1u), joined(cell + 2u), joined(cell + 3u));
    store_quad(k, floatBitsToUint(uintBitsToFloat(earlier_quad(k)) + batch));
}

void gather(uint i)
{
    greatest_bits = greatest_at(0u);
    UNROLL_QUADS(add_quad)
}
