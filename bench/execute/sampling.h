// Times the phases of a trial that has passed its first run.
#pragma once

#include "bench/execute/case_run.h"

typedef struct {
    double budget_ms;   // for dispatches; each other phase gets a share of it besides
    double patience_ms; // the most to spend on reaching the fewest samples that are wanted
    bool dispatch_only;
    bool use_timer;
    Job *evictor; // if set, runs before each dispatch to empty the device's caches
} SamplingRules;

typedef enum { REPEAT_DISPATCH, REPEAT_UPLOAD, REPEAT_READBACK } Repeated;

typedef struct Sampling Sampling;

Sampling *sampling_new(CaseRun *run, SamplingRules rules);
void sampling_free(Sampling *sampling);

// Samples dispatches for a part of the budget, so that rivals can take turns. Returns false once
// no more are wanted: the interval is tight, the time is spent, or the trial has stopped.
bool sampling_turn(Sampling *sampling);
// The median of the dispatches in the last turn.
double sampling_last_turn_ms(const Sampling *sampling);
// For a caller that sets the pace itself: repeats one phase for `turn_ms`, and at least once, and
// returns the list of times. It is cut short if the trial stops.
json_t *sampling_repeat(Sampling *sampling, Repeated phase, double turn_ms);
// Samples the other phases, and returns all as a round of the record.
json_t *sampling_finish(Sampling *sampling);
