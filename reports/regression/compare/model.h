// What a RunDiff holds, and what the files of this folder share.
#pragma once

#include "reports/regression/compare/diff.h"
#include "reports/regression/output.h"

typedef enum {
    DIFF_COMPARED,
    DIFF_INCOMPARABLE,
    DIFF_BROKEN,
    DIFF_MISSING,
    DIFF_TOO_SLOW, // to be run at all
    DIFF_FIXED,
    DIFF_ADDED,
    DIFF_NEVER_PASSED,
    DIFF_KIND_COUNT,
} DiffKind;

extern const char *const DIFF_KIND_NAMES[];

typedef struct {
    const char *id;
    const Result *base, *new; // either may be NULL
    DiffKind kind;
    const char *why;                  // for a compared case, empty unless `on_all_cores`
    const char *plans;                // how the two plans differ, or empty
    Change changes[MAIN_PHASE_COUNT]; // for a compared case; a count of 0 means no timings
    bool on_all_cores;                // the dispatch's change is not that of the recorded times
} CaseDiff;

struct RunDiff {
    const Testbed *base, *new;
    GateRules rules;
    RunRelation relation;
    double suspect_ratio; // see phase_is_suspect
    // How the typical CPU case and GPU case changed, in runs made apart. Each kind stands for the
    // machine's speed when the other is judged, so that a loss in every case cannot excuse itself.
    double cpu_shift, gpu_shift;
    GPtrArray *cases; // of CaseDiff
    GPtrArray *notes; // of sentences
    Arena *arena;
    size_t failures; // see run_diff_add_failure
};

// Fills in the changes of the cases that are DIFF_COMPARED.
void judge_times(RunDiff *diff);

// The time behind a change, for either side's result.
double case_ms(const CaseDiff *c, const Result *side, Phase phase);

static inline bool kind_regresses(DiffKind kind)
{
    return kind == DIFF_BROKEN || kind == DIFF_MISSING || kind == DIFF_TOO_SLOW;
}

static inline bool phase_regresses(const RunDiff *diff, const CaseDiff *c, Phase phase)
{
    return gate_holds(diff->rules, phase) && c->changes[phase].verdict == VERDICT_SLOWER;
}

// Whether it gates, looks far slower, and is undecided.
bool phase_is_suspect(const RunDiff *diff, const CaseDiff *c, Phase phase);

// The judgement and the counts behind it, as a heading.
void run_diff_add_headline(Document *document, const RunDiff *diff);

// Each says what differs, in text that lives in `arena`; it is empty if nothing does.
// The host, and the case's device and its limits. An upgrade of their software is no difference.
const char *machine_difference(Arena *arena, const Result *base, const Result *new);
// The input, the parameters and the state of the cache.
const char *problem_difference(Arena *arena, const Result *base, const Result *new);
const char *plan_difference(Arena *arena, const Result *base, const Result *new);

// Appends a sentence to `notes` for each difference in host, device, driver or environment.
void testbed_differences(Arena *arena, const Testbed *base, const Testbed *new, GPtrArray *notes);
