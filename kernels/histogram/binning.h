// Turns a histogram's range into what a device needs to bin exactly without exact division.
//
// Values are compared as keys: words that order as the values do. A u32 or a luma is its own key,
// an i32 has its top bit flipped, and an f32 is 2^31 plus or minus its magnitude bits, which makes
// -0 equal 0 and puts NaN outside the infinities.
#pragma once

#include "kernels/problem.h"

// The cheapest rule that is exact for the range. binning.glsl repeats these numbers.
typedef enum {
    BINNING_SHIFT, // integers: (key - first_key) >> shift
    BINNING_SCALE, // floats from 0 with a power-of-two scale: truncate value * scale
    // k = truncate(distance * scale + bias) is the nearest edge; the bin is k, or k - 1 if the
    // key is below edges[k], and at most last_bin. The distance is (float)(key - first_key) for
    // integers and value - origin for floats.
    BINNING_GUESS,
    BINNING_SEARCH, // the greatest k <= last_bin with edges[k] <= key
} BinningRule;

typedef struct {
    BinningRule rule;
    uint32_t first_key, last_key; // keys outside these, inclusive, are dropped; may be empty
    uint32_t last_bin;            // the bin of last_key
    uint32_t shift;
    float origin, scale, bias;
} Binning;

// Fills `edges` with bins + 1 keys: the least at or above each exact edge, or 2^32 - 1 if none is.
Binning binning_for(const Problem *problem, uint32_t *edges);

// The least float, and the least double, at or above edge k of an f32 problem.
float binning_float_edge(const Problem *problem, uint32_t k);
double binning_double_edge(const Problem *problem, uint32_t k);
