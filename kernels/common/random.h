// Random numbers that depend only on a source and an index, in integer arithmetic.
#pragma once

#include "kernels/op.h"

static inline uint32_t random_mix(uint32_t word)
{
    word = (word ^ word >> 16) * 0x85EBCA6BU;
    word = (word ^ word >> 13) * 0xC2B2AE35U;
    return word ^ word >> 16;
}

// `draw` tells apart several numbers for one index.
static inline uint32_t random_word(Source source, size_t index, uint32_t draw)
{
    uint32_t key =
        random_mix(random_mix(source.seed) + 0x9E3779B9U * (16 * source.input + draw + 1));
    return random_mix(random_mix((uint32_t)index + key) ^ key);
}

// In [0, 1), and exact as a float.
static inline double random_unit(Source source, size_t index, uint32_t draw)
{
    return (random_word(source, index, draw) >> 8) * 0x1p-24;
}

// Where element `index` lies along one axis, in [0, 1), by the source's distribution.
static inline double random_share(Source source, size_t index, size_t count, uint32_t axis)
{
    enum { CLUSTERS = 5 };
    if (source.dist == DIST_RAMP)
        return (double)index / (double)count;
    if (source.dist != DIST_CLUSTERED)
        return random_unit(source, index, axis);

    // A few narrow bell curves.
    uint32_t cluster = random_word(source, index, 2) % CLUSTERS;
    double centre = 0.125 + 0.75 * random_unit(source, cluster, 3 + axis);
    uint32_t bytes = random_word(source, index, axis);
    uint32_t bell = (bytes & 255) + (bytes >> 8 & 255) + (bytes >> 16 & 255) + (bytes >> 24);
    return centre + ((double)bell - 510) * (cluster + 1) * 0x1p-15;
}
