// Looks for the fastest algorithm and parameters of one workload on one backend.
#pragma once

#include "bench/process/device_set.h"

typedef struct {
    json_t *entry; // for a tuning file; NULL if not even the default passed, and then `trouble`
                   // says why
    char *trouble;
    double gain; // over the default
    unsigned tried, wrong;
} Finding;

void finding_clear(Finding *finding);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finding, finding_clear)

// Starts nothing new after `deadline_ms` on clock_ms().
Finding search_cell(Rig *rig, const Case *c, double deadline_ms);
