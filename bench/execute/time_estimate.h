// Predicts from smaller sizes whether a case would take too long to be worth starting.
#pragma once

#include "bench/execute/case_run.h"

// Marks the run as skipped if one dispatch is predicted to pass `limit_ms`. Where earlier cases
// of its series do not settle that, it times smaller sizes of its own.
void time_estimate_check(CaseRun *run, double limit_ms);
// Notes a dispatch time for later cases of the same series.
void time_estimate_learn(const CaseRun *run, double dispatch_ms);
void time_estimate_forget(void);
