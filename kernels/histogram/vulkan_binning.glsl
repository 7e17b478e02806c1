// Binning, with the edges as texels or in a storage buffer.
#if EDGE_TEXELS
layout(binding = 6) uniform usamplerBuffer edges;

uint edges_at(uint k)
{
    uvec4 quad = texelFetch(edges, int(k / 4));
    uvec2 pair = (k & 2) == 0 ? quad.xy : quad.zw;
    return (k & 1) == 0 ? pair.x : pair.y;
}
#else
layout(binding = 2) readonly buffer Edges { uint edges[]; };

uint edges_at(uint k) { return edges[k]; }
#endif

#include "histogram/binning.glsl"
