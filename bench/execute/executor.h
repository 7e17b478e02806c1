// Runs, checks and times cases on one open device. This folder, with cases/ and input/ below it, is
// a library that needs no JSON, no other process and nothing of Linux.
//
//     OpenCase *open = executor_begin(executor, &c, options);
//     while (open->sampling && sampling_turn(open->sampling))
//         continue;
//     Outcome *outcome = open_case_finish(open, arena);
#pragma once

#include "bench/execute/sampling.h"

// Starts zeroed, but for the first three.
typedef struct {
    Device *device;                  // not owned
    size_t (*available_bytes)(void); // see CaseRun
    ClockLimits clock;

    bool timer_tried[BACKEND_COUNT], timer_honest[BACKEND_COUNT];
    CaseRun *evictor;
    double busy_at_ms;
    GSList *variants_shown[BACKEND_COUNT]; // whose shaders an untimed case has given
} Executor;

// Prepares what empties the caches: a sum over up to this many bytes, which only reads, and so
// leaves nothing to be written back while a case is timed. If the device has no room for it, or
// the clock is too coarse to time one dispatch, the caches stay warm.
void executor_add_evictor(Executor *executor, ApiId api, double max_bytes);
void executor_clear(Executor *executor);

// What these point to must outlive the open case. Each may be left out.
typedef struct {
    const TuningEntry *tuning;
    const TimingRules *timing;
    double limit_ms;   // skips a case whose dispatch is predicted to take longer
    const char *dump;  // a folder for the arrays, shaders and passes
    const char *keep;  // a file for an unchecked output, and after it its trial's magnitudes
    bool for_webgl;    // see Caps
    bool keeps_arrays; // the run's dataset and output are wanted once it has finished
} CaseOptions;

typedef struct {
    CaseRun *run;
    Sampling *sampling; // NULL unless it passed its first run and is to be timed
    CaseOptions options;
    bool cold, shows_shaders;
    GError *write_error;
} OpenCase;

// Runs a case up to its first check.
OpenCase *executor_begin(Executor *executor, const Case *c, CaseOptions options);
// Samples the other phases, and makes the last checks.
Outcome *open_case_finish(OpenCase *open, Arena *arena);
void open_case_free(OpenCase *open);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OpenCase, open_case_free)

// The memory that it holds, on the host and the device.
uint64_t open_case_bytes(const OpenCase *open);
