// One quad for each question about arithmetic. Operands pass through the uniform `zero`, so that
// the device works them out and not the compiler.
// uniforms: zero
#include "probes/entry_point.glsl"

float real(uint bits) { return uintBitsToFloat(bits + zero); }

uvec4 subnormals()
{
    float subnormal = real(0x00400000u), least_normal = real(0x00800000u);
    return uvec4(floatBitsToUint(subnormal * real(0x4B800000u)),
                 floatBitsToUint(least_normal * real(0x3F000000u)), subnormal > real(0u), 0u);
}

uint survives(float literal, int bit)
{
    return (floatBitsToUint(literal) ^ zero) != 0u ? 1u << bit : 0u;
}

uvec4 literals()
{
    return uvec4(survives(1e-10, 0) | survives(1e-20, 1) | survives(1e-30, 2) | survives(1e-37, 3) |
                 survives(1.2e-38, 4) | survives(1e-39, 5) | survives(1e-42, 6) |
                 survives(1.5e-45, 7));
}

uvec4 specials()
{
    float nan = real(0x7FC00000u), one = real(0x3F800000u);
    return uvec4(floatBitsToUint(nan + one), isnan(nan),
                 floatBitsToUint(real(0x7F7FFFFFu) * (one + one)),
                 floatBitsToUint(real(0x80000000u) * one));
}

// 1 and -1 plus three quarters of a last place, and 1 plus half of one. Then the square of
// 1 + 2^-12 less its rounded self, which is 0 unless the two steps fuse.
uvec4 rounding()
{
    return floatBitsToUint(vec4(real(0x3F800000u) + real(0x33C00000u),
                                real(0xBF800000u) + real(0xB3C00000u),
                                real(0x3F800000u) + real(0x33800000u),
                                real(0x3F800800u) * real(0x3F800800u) + real(0xBF801000u)));
}

uvec4 mediump_bits()
{
    uvec4 bits = uvec4(0u);
    mediump float one = real(0x3F800000u);
    mediump uint doubled = 1u + zero;
    for (uint k = 1u; k <= 32u; k++) {
        mediump float small = real((127u - k) << 23);
        mediump float sum = one + small;
        float widened = sum;
        bits.x += uint(floatBitsToUint(widened) != 0x3F800000u);
        uint widened_integer = doubled;
        bits.y += uint(widened_integer != zero);
        doubled += doubled;
    }
    return bits;
}

uvec4 probe(uint i)
{
    return i == 0u ? subnormals() : i == 1u ? literals() : i == 2u ? specials()
         : i == 3u ? rounding() : mediump_bits();
}
