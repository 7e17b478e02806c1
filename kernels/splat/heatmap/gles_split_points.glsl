// Writes four points' cells, or their WEIGHTS, for sorting. It is one pass over the points.
// defines:  WEIGHTS
#include "splat/heatmap/cell_order.glsl"
#include "splat/heatmap/gles_points.glsl"

void gather(uint i)
{
#if WEIGHTS
    store_quad(0u, floatBitsToUint(load_weights(i)));
#else
    Point p0, p1, p2, p3;
    load_points(i, p0, p1, p2, p3);
    store_quad(0u, uvec4(index_of(p0.cell), index_of(p1.cell), index_of(p2.cell),
                         index_of(p3.cell)));
#endif
}
