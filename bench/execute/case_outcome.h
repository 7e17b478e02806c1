// A finished run as an outcome.
#pragma once

#include "bench/execute/case_run.h"

// With all but the times.
Outcome *case_outcome(const CaseRun *run, Arena *arena);
// Changes with any shader's text, macros or constants, and with the order or extent of the steps.
const char *plan_hash(const Plan *plan, Arena *arena);
// Of ShaderSource, each distinct text once. The run must have a job.
GPtrArray *case_sources(const CaseRun *run, Arena *arena);
