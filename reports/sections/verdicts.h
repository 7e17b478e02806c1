// Words for the rankings and break-even points of a run. `verdicts` is an array of Verdict,
// and is never empty.
#pragma once

#include "reports/analysis/ranking.h"
#include "reports/model/text.h"
#include "reports/sections/document.h"

// A summary stops at this many problems; the CSV has them all.
enum { MAX_VERDICTS = 30 };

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

void verdicts_fastest(Document *document, const GArray *verdicts);
void verdicts_times(Document *document, const GArray *verdicts);
void verdicts_break_even(Document *document, const GArray *verdicts);
