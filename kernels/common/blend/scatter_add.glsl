// Adds words into cells by blending. The kernel defines contribute(), which calls add() at most
// once. No replica of the cells gets more than one batch. Points are dealt round to a set of them,
// so that those for one cell seldom queue for one pixel, and one set is filled before the next, so
// that it stays in the cache.
// uniforms: batch dealt_mask replica_cells first_point
#include "common/blend/limbs.glsl"

void add(uint cell, uvec4 words)
{
    uint replica = (invocation / batch & ~dealt_mask) | (invocation & dealt_mask);
    place(replica * replica_cells + cell);
    store_limbs(words);
}

void contribute(uint point);

void scatter(uint i) { contribute(first_point + i); }
