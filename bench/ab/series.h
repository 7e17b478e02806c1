// Duels on one fresh pair of workers after another, until every case is decided or time is up.
#pragma once

#include "bench/ab/duel.h"

typedef struct {
    GateRules gate;
    double start_ms, deadline_ms; // by clock_ms
    size_t one_core_end;          // the greatest size that is timed on one core
    bool fail_fast;
} SeriesRules;

// Every case gets at least one duel, however long that takes. `cut_short` is set if a regression
// ended the series while other cases were undecided.
bool series_run(Side *sides, const GArray *cases, SeriesRules rules, bool *cut_short,
                GError **error);
