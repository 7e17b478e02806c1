// A stretch of one axis, in the units of the user's file.
#pragma once

// Keeps the products of exact edge arithmetic finite.
#define MAX_BOUND 1e300

typedef struct {
    double lo, hi;
} Bounds;

static inline void bounds_include(Bounds *bounds, double value)
{
    bounds->lo = value < bounds->lo ? value : bounds->lo;
    bounds->hi = value > bounds->hi ? value : bounds->hi;
}

// The shortest text that reads back as the same double. The caller frees it.
char *format_real(double value);
// The same for LO:HI.
char *format_bounds(Bounds bounds);
