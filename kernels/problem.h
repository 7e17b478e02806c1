// What is to be computed, apart from how and where.
#pragma once

#include "kernels/element.h"

#include <stddef.h>

enum {
    MAX_INPUTS = 2,
    MAX_ELEMENTS = 1 << 28,
    MAX_BINS = 65536,
    MAX_RADIUS = 64,
    MAX_STEPS = 10000,
    MAX_GRID_SIDE = 16384,
    MAX_GRID_CELLS = 16000000, // a cell's number and a particle's fractions share one word
};

// Ops in the order of each workload's list of names; the first is the default.
enum { MAP_AXPY, MAP_COPY };
enum { REDUCE_SUM, REDUCE_MIN, REDUCE_MAX };
enum { SCAN_INCLUSIVE, SCAN_EXCLUSIVE };
enum { HISTOGRAM_COUNT, HISTOGRAM_CHANNELS };
enum { SPLAT_BILINEAR, SPLAT_NEAREST, SPLAT_HEATMAP };

// How the steps of a problem go to the device: together, one by one, or each read back.
typedef enum { SUBMIT_ONCE, SUBMIT_EACH, SUBMIT_READBACK } Submit;

static const char *const submit_names[] = {"once", "each", "readback", NULL};

typedef struct UserKernel UserKernel;

typedef struct {
    unsigned op;
    ElementType type;
    size_t n;
    uint32_t bins;
    double lo, hi;
    uint32_t grid_width, grid_height;
    uint32_t radius;
    uint32_t steps; // 0 means 1
    Submit submit;
    const UserKernel *kernel;
} Problem;

static inline uint32_t problem_steps(const Problem *problem)
{
    return problem->steps ? problem->steps : 1;
}
