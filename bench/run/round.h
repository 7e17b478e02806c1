// One pass over some cases in one set of workers: checks and times them, a problem at a time.
#pragma once

#include "bench/run/ceilings.h"
#include "bench/run/sweep.h"

typedef struct {
    Session *session;
    Ceilings *ceilings;
    TimingRules timing[API_COUNT];
    // A case whose dispatch is predicted to take longer is skipped; 0 for no limit.
    double limit_ms, textbook_limit_ms;
    SweepBudget budget; // with no end if there is none

    bool is_later;  // the record has the cases already, and gains a round of each
    bool is_cached; // shaders come from a cache, so their compile time means nothing
    double end_ms;  // by clock_ms: if not 0, a later round leaves out what would end after it
} RoundRules;

bool run_round(RoundRules rules, const GArray *cases, GError **error);
