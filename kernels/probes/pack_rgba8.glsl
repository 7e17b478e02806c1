// Writes the four bytes of a float to an RGBA8 pixel: by a bit cast, or by working its sign,
// exponent and fraction out in float arithmetic, as code without bit casts has to.
// defines:  BY_BITS
// bindings: values (values_at)
#include "common/blend/limbs.glsl"

uint pack_by_arithmetic(float value)
{
    float magnitude = abs(value);
    if (!(magnitude > 0.0))
        return 0u;
    float exponent = floor(log2(magnitude));
    float fraction = magnitude / exp2(exponent) - 1.0;
    return (value < 0.0 ? 0x80000000u : 0u) + (uint(int(exponent) + 127) << 23) +
           uint(int(fraction * 8388608.0));
}

void scatter(uint i)
{
    float value = uintBitsToFloat(values_at(i));
    place(i);
    store_limbs(uvec4(BY_BITS == 1 ? floatBitsToUint(value) : pack_by_arithmetic(value)));
}
