// What is to be computed, apart from how and where.
#pragma once

#include "kernels/element.h"

#include <stddef.h>

enum {
    MAX_INPUTS = 2,
    MAX_ELEMENTS = 1 << 28,
    MAX_BINS = 65536,
    MAX_GRID_SIDE = 16384,
    MAX_GRID_CELLS = 16000000, // a cell's number and a particle's fractions share one word
};

// Ops in the order of each workload's list of names; the first is the default.
enum { MAP_AXPY, MAP_COPY };
enum { REDUCE_SUM, REDUCE_MIN, REDUCE_MAX };
enum { SCAN_INCLUSIVE, SCAN_EXCLUSIVE };
enum { SPLAT_BILINEAR, SPLAT_NEAREST };

typedef struct {
    unsigned op;
    ElementType type;
    size_t n;
    uint32_t bins;
    double lo, hi;
    uint32_t grid_width, grid_height;
} Problem;
