// Words for the rankings of a run.
#pragma once

#include "reports/analysis/ranking.h"
#include "reports/model/text.h"
#include "reports/sections/document.h"

// A summary stops at this many problems; the CSV has them all.
enum { MAX_VERDICTS = 30 };

#define NOT_MEASURED "not measured"

// NULL past the last that is shown.
const Verdict *verdict_at(const GArray *verdicts, unsigned index);

typedef struct {
    char *fastest, *without_compute, *cost_without_compute;
    char *worst_case; // empty if only one distribution ran
} VerdictWords;

VerdictWords verdict_words(const Verdict *verdict);
void verdict_words_clear(VerdictWords *words);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(VerdictWords, verdict_words_clear)

// The dispatch time of `result`, or the reason that it has none.
NumberText time_or_absence(const Result *result);
// A cell that says why `result`, which may be NULL, has no times.
Cell *table_add_absence(Block *table, const Result *result);
void table_add_time(Block *table, const Result *result, bool is_best);

extern const Section FASTEST_SECTION, TIMES_SECTION;
