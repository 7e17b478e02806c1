// Times the cases on one fresh pair of workers after another, until all are decided or time is up.
#pragma once

#include "bench/ab/paired_run.h"

typedef struct {
    GateRules gate;
    double start_ms, deadline_ms; // by clock_ms
    double overtime_ms;           // past the deadline, for cases that look far slower
    size_t one_core_end;          // the greatest size that is timed on one core
    bool also_all_cores;          // whether such cases get a coarse test on all cores too
    bool fail_fast;
} SequenceRules;

// What the sides' records do not hold.
typedef struct {
    GHashTable *all_cores; // see run_diff_add_all_cores; the caller frees it
    bool cut_short;        // a regression ended the test while other cases were undecided
} SequenceResult;

// Every case gets at least one paired run, however long that takes.
bool run_sequential_test(Side *sides, const GArray *cases, SequenceRules rules,
                         SequenceResult *result, GError **error);
