// One case on one pair of workers, which take turns at it.
#pragma once

#include "bench/ab/side.h"
#include "reports/regression/gate_rules.h"
#include "reports/stats/pairs.h"

typedef struct {
    GateRules gate;
    double phase_ms; // for the turns of each phase that gates
    double limit_ms; // if not 0, skips a case whose dispatch is predicted to take longer
    bool compiles;   // whether the workers compile with no cache's help, so that setup counts
    bool is_extra;   // whether only a failure is recorded, and no times
    bool one_core;   // whether both sides have their turns on one and the same core
} PairedRules;

typedef struct {
    bool passed;                  // on both sides
    bool broke;                   // passed on the base side alone
    Pair pairs[MAIN_PHASE_COUNT]; // with a log ratio of NaN for a phase that was not timed
} PairedResult;

// Adds the outcome to each side's record, unless interrupted.
bool run_paired(Side *sides, const Case *c, PairedRules rules, PairedResult *paired,
                GError **error);
