// Two runs compared, case by case. model.h shows what is inside.
#pragma once

#include "reports/regression/gate_rules.h"

typedef enum {
    RUNS_APART,       // made at different times, and perhaps on different machines
    RUNS_INTERLEAVED, // round i of one took turns with round i of the other
} RunRelation;

typedef struct RunDiff RunDiff;

// Each of the results holds one record, and must outlive the diff.
RunDiff *run_diff_new(const Results *base, const Results *new, GateRules rules,
                      RunRelation relation);
void run_diff_free(RunDiff *diff);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunDiff, run_diff_free)

// For a case that is in neither record, though the base build has it.
void run_diff_add_missing(RunDiff *diff, const char *id);
void run_diff_add_note(RunDiff *diff, const char *note);
// A regression that belongs to no one case.
void run_diff_add_failure(RunDiff *diff, const char *note);
// For cases that were timed on one core: `by_id` has an array of Pair for each, from dispatches on
// all cores. A loss there takes the place of the verdict on the dispatch.
void run_diff_add_all_cores(RunDiff *diff, GHashTable *by_id);

Judgement run_diff_judgement(const RunDiff *diff);

#define COMPARISON_FILES "comparison.csv", "comparison.md", "comparison.html"

// Writes those in the folder.
bool run_diff_write(const RunDiff *diff, const char *folder, GError **error);
// The caller frees the text.
char *run_diff_terminal(const RunDiff *diff);
