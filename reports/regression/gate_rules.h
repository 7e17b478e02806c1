// Which changes fail a gate, and how often it may err.
#pragma once

#include "reports/analysis/gate.h"
#include "reports/stats/change.h"

#define DEFAULT_THRESHOLD_PERCENT 3.0
// The chance that a whole comparison of identical builds calls any gated phase slower or faster.
#define FALSE_VERDICT_RATE 0.01
// A gate does not pass while a phase that looks this much slower is undecided.
#define SUSPECT_RATIO 1.5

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

// Times on all cores are noisy, so only a large loss there counts.
double all_cores_threshold(GateRules rules);

// Whether the prediction that a case was skipped on is so far above `base_ms` that noise cannot
// explain it. False if either is NaN.
bool skip_shows_slowdown(double predicted_ms, double base_ms, double threshold);
