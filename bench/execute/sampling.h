// Times the phases of a case that has passed its first run.
#pragma once

#include "bench/execute/case_run.h"

// How a case is to be timed.
typedef struct {
    double budget_ms;   // for dispatches; each other phase gets a share of it besides
    double patience_ms; // the most to spend on reaching the fewest samples that are wanted
    bool dispatch_only;
    bool is_repeat; // another worker has timed it in full: one check and the main phases will do
    bool cold;      // the device's caches are emptied before each dispatch, if there is an evictor
} TimingRules;

typedef struct Sampling Sampling;

// What the cases on one device share.
typedef struct {
    bool use_timer;
    Job *evictor;       // if not NULL, runs before each dispatch
    double *busy_at_ms; // when the device was last sampled; NULL if it has no clocks to raise
} SamplingAids;

// The caller frees the result with g_free.
Sampling *sampling_new(CaseRun *run, TimingRules rules, SamplingAids aids);

// Samples dispatches for a part of the budget, so that rivals can take turns. Returns false once
// no more are wanted: the interval is tight, the time is spent, or the run has stopped.
bool sampling_turn(Sampling *sampling);
// The median of the dispatches in the last turn.
double sampling_last_turn_ms(const Sampling *sampling);
// For a caller that sets the pace itself: repeats the upload, the readback or else the dispatch for
// `turn_ms`, and at least once. Gives no times if the run stops.
Numbers sampling_repeat(Sampling *sampling, Phase phase, double turn_ms, Arena *arena);
// Samples the other phases.
Round *sampling_finish(Sampling *sampling, Arena *arena);
