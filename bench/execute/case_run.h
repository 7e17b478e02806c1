// One case on a device, from its plan to its verdict.
#pragma once

#include "bench/execute/dataset.h"
#include "reports/load/load.h"

typedef struct {
    Case c;
    Device *device;
    Caps caps;
    json_t *tuning;
    Choice choice;
    Plan *plan;
    Job *job;
    Dataset *dataset;
    uint32_t *output;

    Status status; // STATUS_PASS until something goes wrong
    char *reason;
    double max_error;        // negative until an output has been compared
    double first_ms;         // the first dispatch
    const Dataset *checked;  // what `output` was last compared with
    const Dataset *resident; // whose inputs the device holds
    Dataset *other;          // keeps alive a dataset besides the case's own
} Trial;

// Chooses the variant and plans the case. `tuning` may be NULL; see tuning_apply.
Trial *trial_new(Device *device, const Case *c, json_t *tuning);
void trial_free(Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)

// Each of these does nothing once the trial has stopped passing, and returns whether it passes.

// Makes the input and the reference, and allocates and compiles the plan.
bool trial_prepare(Trial *trial);
// Poisons every array, and checks the first run.
bool trial_first_run(Trial *trial);
// Poisons the output and checks again; then, for a float sum, checks whole numbers exactly.
bool trial_last_runs(Trial *trial);

// Checks `output` as it stands. `occasion` ends the reason for a failure.
bool trial_compare(Trial *trial, const Dataset *dataset, const char *occasion);

// Takes the verdict from `error`, and frees that. Returns false.
bool trial_stop(Trial *trial, GError *error);

// The bytes of the plan's arrays.
size_t plan_bytes(const Plan *plan);
