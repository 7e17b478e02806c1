// Words for the rankings of a run.
#pragma once

#include "reports/analysis/ranking.h"
#include "reports/model/text.h"
#include "reports/sections/sections.h"

// A summary stops at this many problems; the CSV has them all.
enum { MAX_VERDICTS = 30 };

#define NOT_MEASURED "not measured"

// The first MAX_VERDICTS of testbed_verdicts.
GPtrArray *shown_verdicts(const Testbed *testbed);

// The caller frees both of these.
char *winners_words(const Ranking *ranking, const Winners *winners);
char *worst_case_words(const Verdict *verdict); // NULL if only one distribution ran

// The first dispatch time over the second, with "perhaps" if that is undecided; or "tie".
NumberText ratio_or_tie(const Result *a, const Result *b);
// The dispatch time of `result`, or the reason that it has none.
NumberText time_or_absence(const Result *result);
// A cell that says why `result`, which may be NULL, has no times.
Cell *table_add_absence(Block *table, const Result *result);
void table_add_sizes(Block *table, Tone tone, const char *lead, uint64_t from, uint64_t to);
void table_add_time(Block *table, const Result *result, bool is_best);
