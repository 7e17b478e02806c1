// The times of the four phases that can gate, read from a case's rounds.
#pragma once

#include "reports/model/results.h"
#include "reports/stats/pairs.h"

// The median over the processes. `result` may be NULL.
double result_phase_ms(const Result *result, Phase phase);

// The logarithm of each process's time, as an array of double.
GArray *timing_log_times(const Timing *timing, Phase phase);
// An array of Pair, from rounds that were taken side by side.
GArray *timing_pairs(const Timing *base, const Timing *new, Phase phase);
