// Map in one pass, QUADS vectors of four elements to an invocation. A texel or an attribute costs
// nearly the same to load whether it has one channel or four.
// defines:  QUADS (UNROLL_QUADS)
// bindings: x (x_quad) y (y_quad)
#include "map/op.glsl"

void map_quad(uint k) { store_quad(k, apply(x_quad(k), y_quad(k))); }

void gather(uint i)
{
    UNROLL_QUADS(map_quad)
}
