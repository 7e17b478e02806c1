// Turns a selection into cases. Rivals, the cases of one problem, come out next to each other.
#pragma once

#include "bench/cases/selection.h"

enum {
    SOFTWARE_SWEEP_END = 1 << 22,
    HARDWARE_SWEEP_END = 1 << 26,
};

typedef struct {
    size_t sweep_end; // the greatest size, where none is named
    bool everything;  // where none is named, every op, type and variant, and not the defaults;
                      // and a file may miss the grid or the range altogether
} Defaults;

// Every combination of the selection's lists, as an array of Case. `notes` gets strings for the
// user, such as why a file does not suit a workload that was not named.
GArray *expand_selection(const Selection *selection, Defaults defaults, GPtrArray *notes,
                         GError **error);

// The cases of `check` at a level: those of the conformance suite that the selection lets
// through, or its combinations if it spells problems out.
GArray *expand_checks(const Selection *selection, Level level, GPtrArray *notes, GError **error);
bool parse_level(const char *text, Level *level, GError **error);
