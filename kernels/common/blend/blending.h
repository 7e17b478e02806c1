// Exact integer sums by blending, which adds only floats or 8-bit fractions.
#pragma once

#include "kernels/common/arrays.h"

// The widest format that the device blends, which becomes part of the plan's path.
ArrayFormat blend_format(const Build *build);
// Sets common/blend/limbs.glsl up for `values` words a point, each as `limbs` limbs of `bits` bits.
// With 0 limbs a word is a float, and travels as it is. Returns the channels that this takes.
unsigned limbs_define(const Build *build, unsigned values, unsigned limbs, unsigned bits);

typedef struct {
    Step points; // a shader that includes common/blend/scatter_add.glsl, with its bindings
    size_t count;
    size_t cells;
    unsigned values;          // words in a cell: 1 or 4
    uint32_t max_value;       // the most that one point adds to one word
    size_t replicas;          // the copies of the cells to deal neighbouring points over
    bool reads_limbs;         // the caller can take a lone replica in place of the totals
    bool takes_cells_in_turn; // point i adds to cell i % cells
} BlendedSum;

// The `replicas` knob as far as it pays, given the cells of one replica.
size_t blend_replicas(const Build *build, size_t cells);
// Returns the totals, modulo 2^32: cells * values words. A lone replica has a format that blends,
// and is for common/blend/limbs_load.glsl.
ArrayId blend_sum(const Build *build, BlendedSum sum);
