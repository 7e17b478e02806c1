// What a case costs, and whether that is less than another's. Every verdict of a report is made
// here.
#pragma once

#include "reports/model/results.h"
#include "reports/stats/change.h"

// A case that can win is timed in this many rounds at least. Its verdicts are looked at after each
// further one, and the intervals allow for that many looks.
enum { MIN_ROUNDS = 3, MAX_RANKING_ROUNDS = 12 };

// Costs that are known to be this close are a tie.
#define TIE_THRESHOLD 0.1
// Rivals on the CPU use unlike numbers of cores, so other load moves their ratio for as long as it
// lasts, which may be the whole run. Their intervals are this much wider, and so are their ties.
#define SHARED_CORES_RATIO 1.25

// Each pays for all that the one before it does, and more. The CPU pays for its dispatch alone.
typedef enum { SITUATION_RESIDENT, SITUATION_TRANSFERS, SITUATION_COLD, SITUATION_COUNT } Situation;

// The sum of the phases' medians. NaN if `result` is NULL, or lacks a phase that is paid for.
double cost_ms(const Result *result, Situation situation);

// The cost of `a` over that of `b`, with a 95% interval. It rests on the rounds in which they took
// turns, or on all their rounds if they never did.
Change compare_costs(const Result *a, const Result *b, Situation situation);
// Whether MAX_RANKING_ROUNDS have a fair chance of deciding what the rounds so far have not.
bool more_rounds_may_settle(const Result *a, const Result *b, Situation situation);
// The ratio alone.
double cost_ratio(const Result *a, const Result *b, Situation situation);
