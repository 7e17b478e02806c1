// A heat map with one invocation for each point, which adds to its own cell, or if it SPREADS to
// all (2 radius + 1)^2 that it reaches. Few devices have float or 64-bit atomics, so a cell is a
// fixed-point sum in two words, and the second is touched only for a carry.
// defines:  LANES SPREADS
// uniforms: count first_tile radius grid_width grid_height falloff_bits
// bindings: points greatest sums
#include "splat/heatmap/cell_order.glsl"
#include "splat/heatmap/fixed_point.glsl"
#include "splat/heatmap/point.glsl"

layout(local_size_x = LANES) in;
layout(binding = 0) readonly buffer Points { uint points[]; };
layout(binding = 1) readonly buffer Greatest { uint greatest[]; };
layout(binding = 2) buffer Sums { uint sums[]; };

void add(ivec2 cell, int units)
{
    uint low = 2u * index_of(cell), before = atomicAdd(sums[low], uint(units));
    uint carry = uint(before + uint(units) < before) - uint(units < 0);
    if (carry != 0u)
        atomicAdd(sums[low + 1u], carry);
}

void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= count)
        return;
    Point point = point_of(uvec3(points[3u * i], points[3u * i + 1u], points[3u * i + 2u]));
    float units = to_units(point.weight, greatest[0]);
    float dither = dither_of(first_tile * uint(LANES) + i);
    if (units == 0.0)
        return;
#if SPREADS
    ivec2 first = max(point.cell - int(radius), 0);
    ivec2 last = min(point.cell + int(radius), ivec2(grid_width, grid_height) - 1);
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            float share = gaussian(vec2(ivec2(x, y) - point.cell), uintBitsToFloat(falloff_bits));
            add(ivec2(x, y), round_units(units * share, dither));
        }
    }
#else
    add(point.cell, round_units(units, dither));
#endif
}
