// A weighted point. One that is off the grid, or not finite, is a weight of 0 in the first cell.
#include "splat/particle.glsl"

struct Point {
    ivec2 cell;
    float weight;
};

Point point_of(uvec3 words)
{
    ivec2 particle = particle_at(words.xy);
    bool is_finite = (words.z & 0x7F800000u) != 0x7F800000u;
    bool counts = corner_cell(particle, ivec2(0)) != OFF_GRID && is_finite;
    return Point(counts ? particle >> 4 : ivec2(0), uintBitsToFloat(counts ? words.z : 0u));
}

// g(dx) g(dy). No spec promises that exp(0) is exactly 1.
float gaussian(vec2 offset, float falloff)
{
    float squared = dot(offset, offset);
    return squared == 0.0 ? 1.0 : exp(falloff * squared);
}
