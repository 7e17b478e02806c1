// Small plans that show how a device settles what the specs leave open. They neither pass nor fail.
#pragma once

#include "kernels/op.h"

typedef struct {
    const char *name;
    unsigned backends;
    const char *question;
    // Sets the plan's `lacks` if the device cannot be asked.
    void (*build)(Plan *plan, const Caps *caps);
    // Reads the plan's output. The caller frees the answer.
    char *(*answer)(const uint32_t *output, const Caps *caps);
} Probe;
#define PROBE VARIANT // a row of a table, wrapped in the same way

// Each ends in one without a name.
extern const Probe shader_probes[], raster_probes[];

// Adds a pass of arithmetic that no compiler can shorten. A plan keeps any output that it has.
void probe_add_busy_pass(Plan *plan, const Caps *caps, size_t quads, uint32_t rounds);
// A plan that does nothing but arithmetic, in proportion to `effort`, to try a timer against.
Plan *probe_busy_plan(const Caps *caps, size_t effort);
