// Turns a selection into cases. Rivals, the cases of one problem, come out next to each other.
#pragma once

#include "bench/cases/selection.h"

enum {
    MAX_CASES = 200000,
    SOFTWARE_SWEEP_END = 1 << 22,
    HARDWARE_SWEEP_END = 1 << 26,
};

// Each returns an array of Case, which the selection must outlive.

// Every combination of the selection's lists. Where no size is named, sizes go up to `sweep_end`.
GArray *run_matrix(const Selection *selection, size_t sweep_end, GError **error);
// The cases of the conformance suite that the selection lets through, at the level of that name, or
// else at `usual`. If the selection spells problems out, its combinations instead.
GArray *check_matrix(const Selection *selection, const char *level_name, Level usual,
                     GError **error);
