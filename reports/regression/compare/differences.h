// Says in words what two runs, or two records of a case, do not have in common. Each text lives in
// `arena`, and is empty if nothing differs.
#pragma once

#include "reports/model/arena.h"
#include "reports/model/results.h"

// The host, and the case's device and its limits. An upgrade of their software is no difference.
const char *machine_difference(Arena *arena, const Result *base, const Result *new);
// The input, the parameters and the state of the cache.
const char *problem_difference(Arena *arena, const Result *base, const Result *new);
const char *plan_difference(Arena *arena, const Result *base, const Result *new);

// Appends a sentence to `notes` for each difference in host, device, driver or environment.
void testbed_differences(Arena *arena, const Testbed *base, const Testbed *new, GPtrArray *notes);
