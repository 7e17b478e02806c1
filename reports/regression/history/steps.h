// Finds the lasting changes of level in a series of times, one from each run.
#pragma once

#include "reports/regression/gate_rules.h"

enum { MIN_LEVEL_RUNS = 3 }; // runs; anything briefer is noise

typedef struct {
    size_t at;               // the likeliest first run of the new level
    size_t earliest, latest; // the range in which that run may lie
    double before, after;    // the logarithms of the two levels
    Change change;           // slower or faster
} LevelStep;

// Returns an array of LevelStep in order. `alpha` is the chance allowed for a step in a series
// that has none.
GArray *steps_find(const double *log_times, size_t count, double alpha, double threshold);
