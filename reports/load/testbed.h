// Gathers the cases of one or more records into testbeds.
#pragma once

#include "reports/model/arena.h"
#include "reports/model/results.h"

Results *results_new(void);
// A store that lives as long as `results`.
Arena *results_add_arena(Results *results);

// The testbed that a record belongs to, found or made. Only the plain fields and the devices of
// `header` are read.
Testbed *testbed_for(Results *results, const Testbed *header);
void testbed_add_note(Testbed *testbed, const char *note);
// Takes `result`, which must live in one of the stores.
void testbed_add_case(Testbed *testbed, Arena *arena, Result *result);

// Computes what depends on all of the cases, once every record is in.
void results_finish(Results *results);
