// Counts the members of each subgroup of a full workgroup.
#include "probes/entry_point.glsl"

uvec4 probe(uint i) { return uvec4(subgroupAdd(1u), gl_SubgroupSize, 0, 0); }
