// Where more rounds would tell most.
#pragma once

#include "reports/analysis/costs.h"

// The set of Result that another round should time: those that can win until they have MIN_ROUNDS,
// and then both sides of each verdict that is undecided and need not stay so.
GHashTable *testbed_open_cases(const Testbed *testbed);
