// Gathers the cases of one or more records into testbeds.
#pragma once

#include "reports/model/results.h"

// The testbed that a record belongs to, found or made, with the record's own facts added.
Testbed *testbed_for(Results *results, const Record *record);
// Takes `result`, which must live in the arena.
void testbed_add_case(Testbed *testbed, Arena *arena, Result *result);
// Computes what depends on all of the cases.
void testbed_derive(Testbed *testbed, Arena *arena);
