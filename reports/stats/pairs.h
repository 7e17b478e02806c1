// Evidence from pairs of workers that took turns, and the sequential test on it.
#pragma once

#include "reports/stats/change.h"

// What one pair of workers says of one phase of one case.
typedef struct {
    double log_ratio; // of new over base
    double error;     // its standard error within the pair; NaN after a single turn
} Pair;

// base[i] and new[i] are the times of turns that ran next to each other.
Pair pair_from_turns(const double *base, const double *new, size_t turns);

Summary pairs_summary(const Pair *pairs, size_t count);

// The verdict of the look that is due after exactly `count` pairs; undecided if none is.
Change pairs_look(const Pair *pairs, size_t count, double alpha, double threshold);
// The verdict of the first look that decides, or else of a last one at all the pairs. Together
// the looks err with probability `alpha` at most.
Change pairs_judge(const Pair *pairs, size_t count, double alpha, double threshold);
