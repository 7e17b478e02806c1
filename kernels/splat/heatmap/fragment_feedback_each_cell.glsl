// A heat map without scatter, the plain way: each cell looks at every point. The work is n * cells.
// A pass covers one chunk of the points, in short sums, so that little rounding builds up.
// uniforms: radius falloff_bits grid_width chunk_first chunk_end
// bindings: earlier (earlier_word)
#include "splat/heatmap/gles_points.glsl"

float share(ivec2 here, uint i)
{
    Point point = load_point(i);
    ivec2 offset = abs(here - point.cell);
    float weight = max(offset.x, offset.y) <= int(radius) ? point.weight : 0.0;
    return weight * gaussian(vec2(offset), uintBitsToFloat(falloff_bits));
}

void gather(uint cell)
{
    ivec2 here = ivec2(cell % grid_width, cell / grid_width);
    float total = 0.0;
    for (uint first = chunk_first; first < chunk_end; first += 128u) {
        float part = 0.0;
        for (uint i = first; i < min(first + 128u, chunk_end); i++)
            part += share(here, i);
        total += part;
    }
    store_word(0u, floatBitsToUint(uintBitsToFloat(earlier_word()) + total));
}
