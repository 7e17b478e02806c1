// Decides what each round of a run times, and when there have been enough.
#pragma once

#include "bench/record/session.h"

// The default sweep has hundreds of cases to get through; a user's own sizes get longer.
#define SWEEP_BUDGET_S 0.03
#define NAMED_BUDGET_S 0.2

typedef struct {
    uint32_t rounds;   // of every case; if 0, the rounds after the first go to the open verdicts
    double budget_s;   // for sampling one case's dispatch
    double max_time_s; // 0 for the default
    bool is_sweep;
    Optional cold; // by default, on hardware
} RunRules;

// Begins the session's record, and adds the cases to it.
bool run_rounds(Session *session, const GArray *cases, RunRules rules, GError **error);
