// The first pass of a compaction: 1 for each value to keep. A prefix sum of these is its rank.
// defines:  WIDTH
// bindings: values (values_at values_at4)
#include "common/gather/gather.glsl"
#include "scan/compact/keeps.glsl"

void gather(uint i)
{
#if WIDTH == 1
    store_word(0u, uint(keeps(values_at(i))));
#else
    uvec4 quad = values_at4(i);
    store_quad(0u, uvec4(keeps(quad.x), keeps(quad.y), keeps(quad.z), keeps(quad.w)));
#endif
}
