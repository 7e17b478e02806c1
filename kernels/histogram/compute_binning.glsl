// Gives binning.glsl its table of edges in a compute shader, as texels or in a storage buffer.
// defines:  EDGE_TEXELS
// bindings: edges (edges_at)
#if EDGE_TEXELS
layout(binding = 6) uniform usamplerBuffer edges;

uint edges_at(uint k)
{
    uvec4 quad = texelFetch(edges, int(k / 4u));
    uvec2 pair = (k & 2u) == 0u ? quad.xy : quad.zw;
    return (k & 1u) == 0u ? pair.x : pair.y;
}
#else
layout(binding = 2) readonly buffer Edges { uint edges[]; };

uint edges_at(uint k) { return edges[k]; }
#endif

#include "histogram/binning.glsl"
