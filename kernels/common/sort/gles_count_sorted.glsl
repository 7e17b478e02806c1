// Counts four consecutive keys in one sorted run, by five bisections. Each is log2(run) loads.
#include "common/sort/gles_search.glsl"

void gather(uint i)
{
    uint key = 4u * query();
    uvec4 starts = uvec4(lower_bound(key), lower_bound(key + 1u), lower_bound(key + 2u),
                         lower_bound(key + 3u));
    store_quad(0u, uvec4(starts.yzw, lower_bound(key + 4u)) - starts);
}
