// Binning, with the edges in a storage buffer.
layout(binding = 2) readonly buffer Edges { uint edges[]; };

uint edges_at(uint k) { return edges[k]; }

#include "histogram/binning.glsl"
