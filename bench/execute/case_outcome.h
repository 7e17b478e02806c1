// A finished trial as the fields of a record's entry.
#pragma once

#include "bench/execute/case_run.h"

// `preview` and `difference` hold the pictures themselves; the parent files them by key.
json_t *case_outcome(const CaseRun *run);
