// Takes one sample of a phase, from as many runs as the clock needs.
#pragma once

#include "bench/execute/case_run.h"

enum { MIN_CLOCK_STEPS = 100 }; // in a sample

// The mean time of an upload, a readback or else a dispatch, of which `repeats` are submitted at
// once. Each run waits for its result. A failure stops the case.
double time_batch(CaseRun *run, Phase phase, unsigned repeats);
// How many runs of this length a sample holds.
double batch_runs(ClockLimits clock, double run_ms);
