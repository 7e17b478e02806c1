// One record in place of several.
#pragma once

#include "reports/model/results.h"

// A record with all that those of `results` hold, in its arena. NULL if they are of several
// testbeds, since a record holds one.
Record *results_merge(const Results *results);
