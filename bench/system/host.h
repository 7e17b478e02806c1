// Facts about this build and the machine, for the record.
#pragma once

#include "bench/execute/clock_limits.h"
#include "reports/model/record.h"

// Its environment has the variables that affect drivers or the CPU baseline, by name.
Origin host_origin(Arena *arena);
// For a worker.
ClockLimits host_clock(void);
