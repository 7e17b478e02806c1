// Words for who wins over which sizes.
#pragma once

#include "reports/sections/verdicts.h"

// One table for one problem: a row for each range of sizes over which the verdicts stay the same.
void answer_ranges(Document *document, const ProblemGroup *problem, Situation situation);
// Whether the CPU is faster than every GPU backend at each size that timed any.
bool cpu_wins_throughout(const ProblemGroup *problem, Situation situation);
// What the words of those tables mean.
void answer_key(Document *document, const Testbed *testbed);
// Those that have a case.
BackendList answer_backends(const Testbed *testbed);
