// Adds words into cells by blending. The kernel defines contribute(), which calls add() at most
// once. Points are dealt round to replicas of the cells, so that none gets more than one batch,
// and so that points for one cell seldom queue for one pixel.
// uniforms: replica_mask replica_cells first_point
#include "common/blend/limbs.glsl"

void add(uint cell, uvec4 words)
{
    place((invocation & replica_mask) * replica_cells + cell);
    store_limbs(words);
}

void contribute(uint point);

void scatter(uint i) { contribute(first_point + i); }
