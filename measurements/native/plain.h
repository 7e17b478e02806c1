// The loops that a C programmer would write first, built with -O3 -march=native and OpenMP.
#pragma once

#include <stddef.h>

enum { PLAIN_BINS = 256, PLAIN_MANY_BINS = 65536, PLAIN_GRID_SIDE = 512 };

typedef void PlainLoop(const void *x, const void *y, void *out, size_t n);

PlainLoop plain_copy, plain_axpy_f32;
PlainLoop plain_sum_u32, plain_sum_f32, plain_min_u32, plain_max_f32;
PlainLoop plain_scan_u32, plain_scan_f32;
PlainLoop plain_histogram_u32, plain_histogram_many_bins, plain_histogram_f32,
    plain_histogram_rgba8;
PlainLoop plain_splat_nearest, plain_splat_bilinear;
