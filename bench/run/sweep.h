// Fits the default sweep to the devices that it runs on.
#pragma once

#include "bench/process/device_set.h"

// Drops the sizes that do not suit a software driver or a browser. With `add_algorithms`, a
// hardware GPU's large `tuned` cases are joined by each algorithm that `tuned` could stand for.
void sweep_fit(GArray *cases, const DeviceSet *devices, bool add_algorithms);

// Shares out the time among the series of rising sizes. Starts zeroed, but for the first.
typedef struct {
    double end_ms; // by clock_ms
    double series_end_ms;
    bool is_spent; // for this series
    Case last;     // the problem that was last asked about, and when
    double last_start_ms;
} SweepBudget;

// Whether there is time for the problem whose cases start at `first`. Ask just before each runs.
bool sweep_budget_allows(SweepBudget *budget, const GArray *cases, unsigned first);
