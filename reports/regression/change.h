// The verdict on one phase of one case, and the rules that lead to it.
#pragma once

#include "reports/analysis/gate.h"
#include "reports/stats/student.h"

#define DEFAULT_THRESHOLD_PERCENT 3.0
// The chance that a whole comparison of identical builds calls any gated phase slower or faster.
#define FALSE_VERDICT_RATE 0.01
// Noise between processes has reached 3.4 times, so a ratio past this one needs no interval.
#define BEYOND_NOISE_RATIO 4.0
// A gate does not pass while a phase that looks this much slower is undecided.
#define SUSPECT_RATIO 1.5

typedef enum { VERDICT_UNDECIDED, VERDICT_SAME, VERDICT_SLOWER, VERDICT_FASTER } ChangeVerdict;

// Ends with NULL.
extern const char *const VERDICT_NAMES[];

typedef struct {
    double threshold; // the least change that matters, as a part of 1
    unsigned gated;   // a bit for each phase whose slowing is a regression
} GateRules;

static inline bool gate_holds(GateRules rules, Phase phase)
{
    return rules.gated >> phase & 1;
}

// One comparison's share of FALSE_VERDICT_RATE. The gated phases share one whole, and the others
// another, so that looking at them costs the gate no power.
double gate_alpha(GateRules rules, Phase phase, size_t cases);

typedef struct {
    ChangeVerdict verdict;
    double ratio, lo, hi; // new over old; NaN where unknown
    size_t count;         // the processes a side behind it
    size_t needed;        // if undecided, about how many would settle it; 0 if too many
} Change;

// `log_ratio` estimates the logarithm of new over old.
Change change_judge(Summary log_ratio, double alpha, double threshold);
// The same, without working out `needed`.
Change change_test(Summary log_ratio, double alpha, double threshold);
bool change_has_interval(Change change);

// Whether `ratio` times `base_ms` is more than `factor` times it, and passes the threshold. Times
// near the clock's resolution need more. `base_ms` may be NaN.
bool ratio_exceeds(double ratio, double base_ms, double factor, double threshold);
// Whether the prediction that a case was skipped on is so far above `base_ms` that noise cannot
// explain it. False if either is NaN.
bool skip_shows_slowdown(double predicted_ms, double base_ms, double threshold);
