// An outcome is the part of a case's entry that says how it went.
#pragma once

#include "bench/process/worker_process.h"
#include "reports/stats/median.h"

// The worker's outcome, or why there is none.
json_t *answer_outcome(const Answer *answer);
json_t *plain_outcome(Status status, const char *reason);
Status outcome_status(const json_t *outcome);
Estimate outcome_dispatch(const json_t *outcome);
