// Checks and times cases, one problem at a time, in one or more rounds of fresh workers.
#pragma once

#include "bench/record/session.h"

// The default sweep has hundreds of cases to get through; a user's own sizes get longer.
#define SWEEP_BUDGET_S 0.03
#define NAMED_BUDGET_S 0.2

typedef struct {
    uint32_t rounds;
    double budget_s; // for sampling one case's dispatch
    bool is_sweep;
    Optional cold; // by default, on hardware
} RunRules;

// Begins the session's record, and adds the cases to it.
bool run_rounds(Session *session, const GArray *cases, RunRules rules, GError **error);
