// What follows from a testbed's cases and ceilings together: rates, tallies and problems.
#pragma once

#include "reports/model/arena.h"
#include "reports/model/results.h"

void testbed_derive(Testbed *testbed, Arena *arena);
