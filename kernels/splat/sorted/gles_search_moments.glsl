// Finds where a cell's particles begin in one sorted run, and the moments of all keys before that.
// The difference between one cell's answer and the next is the cell's own moments. It takes one
// bisection for each cell and run.
// uniforms: series_words
// bindings: prefixes (prefixes_at)
#include "common/sort/gles_search.glsl"
#include "splat/sorted/block_moments.glsl"

void gather(uint i)
{
    uint position = lower_bound(query() << 8), block = position >> 4;
    uvec4 earlier = uvec4(16u * block, prefixes_at(block), prefixes_at(series_words + block),
                          prefixes_at(2u * series_words + block));
    store_quad(0u, earlier + block_moments(block, position & 15u));
}
