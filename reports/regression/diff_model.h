// What a RunDiff holds.
#pragma once

#include "reports/model.h"
#include "reports/regression/diff.h"
#include "reports/store.h"

typedef enum {
    STANDING_COMPARED,
    STANDING_INCOMPARABLE,
    STANDING_BROKEN,
    STANDING_MISSING,
    STANDING_FIXED,
    STANDING_ADDED,
    STANDING_NEVER_PASSED,
    STANDING_COUNT,
} CaseStanding;

extern const char *const STANDING_NAMES[];

typedef struct {
    const char *id;
    const Result *base, *new; // either may be NULL
    CaseStanding standing;
    const char *why;             // for any standing but compared
    const char *plans;           // how the two plans differ, or empty
    Change changes[PHASE_COUNT]; // for a compared case; a count of 0 means no timings
} CaseDiff;

struct RunDiff {
    const Testbed *base, *new;
    GateRules rules;
    RunRelation relation;
    GArray *cases;    // of CaseDiff
    GPtrArray *notes; // of sentences
    Store *store;
};

static inline bool standing_regresses(CaseStanding standing)
{
    return standing == STANDING_BROKEN || standing == STANDING_MISSING;
}

static inline bool phase_regresses(const RunDiff *diff, const CaseDiff *c, GatePhase phase)
{
    return gate_holds(diff->rules, phase) && c->changes[phase].verdict == VERDICT_SLOWER;
}
