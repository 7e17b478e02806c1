// The times of the four phases that can gate, read from a case's rounds.
#pragma once

#include "reports/model/results.h"
#include "reports/regression/pairs.h"

// One process's time: the median of its samples. NaN if it has none.
double round_phase_ms(const Round *round, GatePhase phase);
// The median over the processes. `result` may be NULL.
double result_phase_ms(const Result *result, GatePhase phase);

// The logarithm of each process's time, as an array of double.
GArray *timing_log_times(const Timing *timing, GatePhase phase);
// An array of Pair, from rounds that were taken side by side.
GArray *timing_pairs(const Timing *base, const Timing *new, GatePhase phase);
