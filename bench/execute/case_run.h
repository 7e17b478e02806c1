// One case on a device, from its plan to its verdict.
#pragma once

#include "backends/backend.h"
#include "bench/cases/tuning.h"
#include "bench/execute/clock_limits.h"
#include "bench/execute/dataset.h"
#include "reports/model/outcome.h"

typedef struct {
    Case c;
    Device *device;
    Caps caps;
    const TuningEntry *tuning;       // not owned
    size_t (*available_bytes)(void); // of host memory; if NULL, there is taken to be enough
    ClockLimits clock;
    Choice choice;
    Plan *plan;
    Job *job;
    Dataset *dataset;
    InputSummary input;
    uint32_t *output;

    Status status; // STATUS_PASS until something goes wrong
    char *reason;
    ErrorKind error_kind;
    double predicted_ms;     // of a case that is skipped for time
    double max_error;        // negative until an output has been compared
    double first_ms;         // the first dispatch
    const Dataset *checked;  // what `output` was last compared with
    const Dataset *resident; // whose inputs the device holds
    KernelTrial trial;       // of a user's kernel
    Dataset *other;          // keeps alive a dataset besides the case's own
} CaseRun;

enum { LARGE_BYTES = 16 << 20 }; // of a case whose memory is worth minding

// Chooses the variant and plans the case. `tuning` may be NULL; see tuning_apply.
CaseRun *case_run_new(Device *device, const Case *c, const TuningEntry *tuning);
void case_run_free(CaseRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CaseRun, case_run_free)

bool case_run_fits_memory(const CaseRun *run, GError **error);

// Each of these does nothing once the run has stopped passing, and returns whether it passes.

// Makes the input and the reference, and allocates and compiles the plan.
bool case_run_prepare(CaseRun *run);
// Poisons every array, and checks the first run.
bool case_run_check_first(CaseRun *run);
// Poisons the output and checks again; then, for a float sum, checks whole numbers exactly. They
// take the place of the case's own dataset and output, unless it `keeps_arrays`.
bool case_run_check_last(CaseRun *run, bool keeps_arrays);

// Checks `output` as it stands. `occasion` ends the reason for a failure.
bool case_run_compare(CaseRun *run, const Dataset *dataset, const char *occasion);

// Takes the verdict from `error`, and frees that. Returns false.
bool case_run_stop(CaseRun *run, GError *error);

// What the driver was given for one shader step of the job: GBytes by file extension.
GHashTable *case_run_shader_files(const CaseRun *run, size_t step);

// The bytes of the plan's arrays.
uint64_t plan_bytes(const Plan *plan);
