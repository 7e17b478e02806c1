// Predicts from smaller sizes whether a case would take too long to be worth starting.
#pragma once

#include "bench/execute/case_run.h"

// Marks the trial as skipped if one dispatch is predicted to pass `limit_ms`. Where earlier cases
// of its series do not settle that, it times small trials of its own.
void forecast_check(Trial *trial, double limit_ms);
// Notes a dispatch time for later cases of the same series.
void forecast_learn(const Trial *trial, double dispatch_ms);
void forecast_forget(void);
