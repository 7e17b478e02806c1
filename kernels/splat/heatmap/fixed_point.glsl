// A cell that adds up floats drifts: 100,000 equal weights can come out a thousandth off. So
// weights are added as integers, in a unit that puts the greatest of them just under 2^30. Whole
// weights up to 2^24 lose nothing. Others round up or down at random, so that a crowd of weights
// too small for one unit still adds up to the right amount.
#include "common/hash.glsl"

// The unit's exponent, from the bits of the greatest magnitude.
uint unit_exponent(uint greatest_bits) { return max(greatest_bits >> 23, 30u) - 29u; }

float to_units(float weight, uint greatest_bits)
{
    return weight * uintBitsToFloat((254u - unit_exponent(greatest_bits)) << 23);
}

float from_units(float units, uint greatest_bits)
{
    return units * uintBitsToFloat(unit_exponent(greatest_bits) << 23);
}

// In [0, 1), for point i.
float dither_of(uint i) { return float(mix_bits(i + 1u) >> 8) * (1.0 / 16777216.0); }

int round_units(float units, float dither)
{
    float below = floor(units);
    return int(below) + int(units - below > dither);
}
