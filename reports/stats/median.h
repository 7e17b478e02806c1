// The few statistics that sampling and reports need.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// All three are NaN when nothing is known.
typedef struct {
    double median, lo, hi;
} Estimate;

// For qsort. It also orders structs by their first member, if that is a double.
int compare_doubles(const void *left, const void *right);
// In rising order; `count` is at least 1. The caller frees it.
double *sorted_copy(const double *values, size_t count);

// The median with a distribution-free 95% interval from the order statistics. Below six samples
// no pair of them reaches 95%, and the interval runs from the least to the greatest.
Estimate estimate_median(const double *samples, size_t count);
double median_of(const double *values, size_t count);

// The median distance between neighbours; `count` is at least 2.
double median_step(const double *series, size_t count);
// The ratio of the highest to the lowest level that a series held, or 1 if noise explains it.
double series_drift(const double *series, size_t count);
