// Looks for the fastest algorithm and parameters of one workload on one backend.
#pragma once

#include "bench/process/device_set.h"

typedef struct {
    TuningEntry *entry; // NULL if not even the default passed, and then `trouble` says why
    const char *trouble;
    unsigned tried, wrong;
} Finding;

// Starts nothing new after `deadline_ms` on clock_ms().
Finding search_cell(DeviceSet *devices, const Case *c, double deadline_ms, Arena *arena);
