// Blends each point into a float target: as one pixel, or if it SPREADS as a Gaussian sprite of
// (2 radius + 1)^2. A sprite's centre is always on the grid, so no driver clips it away. The four
// channels carry the digits of a fixed-point weight, whose sums are exact for a batch of 2^17.
// defines:  SPREADS
// uniforms: first_point falloff_bits radius
// bindings: greatest (greatest_at)
#include "splat/heatmap/cell_order.glsl"
#include "splat/heatmap/fixed_point.glsl"
#include "splat/heatmap/gles_points.glsl"

// Base 256, from -128 to 127, the highest first.
uvec4 digits_of(int units)
{
    ivec4 digits = ivec4(units + 0x808080) >> ivec4(24, 16, 8, 0);
    return floatBitsToUint(vec4(digits.x, (digits.yzw & 255) - 128));
}

void scatter(uint i)
{
    Point point = load_point(first_point + i);
    float units = to_units(point.weight, greatest_at(0u)), dither = dither_of(first_point + i);
    if (units != 0.0)
        place(index_of(point.cell));
#if SPREADS
    store_quad(0u, uvec4(floatBitsToUint(vec2(units, dither)), falloff_bits, 0u));
#else
    store_quad(0u, digits_of(round_units(units, dither)));
#endif
}

#if SPREADS
uint sprite_side() { return 2u * radius + 1u; }

uvec4 shade(uvec4 stored, vec2 offset)
{
    vec3 sprite = uintBitsToFloat(stored.xyz);
    return digits_of(round_units(sprite.x * gaussian(offset, sprite.z), sprite.y));
}
#endif
