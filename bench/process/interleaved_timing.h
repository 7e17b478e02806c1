// Times several cases in turns, so that a change in the machine's speed falls on all of them alike.
#pragma once

#include "bench/process/worker_pool.h"

typedef struct {
    Case c;
    Request request;  // that begins it; may be changed until the batch runs
    Outcome *outcome; // once it has finished. A case that is given one beforehand does not run.

    unsigned losses; // of its API's workers, when it began
    bool begun, wants_more;
    double seconds;
    const char *log;
} TimedCase;

typedef struct {
    GPtrArray *cases; // of TimedCase
    Arena *arena;     // holds them, with their requests and outcomes
} Batch;

Batch batch_new(void);
void batch_clear(Batch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, batch_clear)

static inline TimedCase *batch_at(const Batch *batch, unsigned index)
{
    return batch->cases->pdata[index];
}

// With no `timing` the case is only checked.
TimedCase *batch_add(Batch *batch, const Case *c, const TimingRules *timing);

// Gives each case its outcome, unless interrupted. As many as fit in memory take turns at a time.
// `started`, if not NULL, is told the position of each as it begins.
void batch_run(Batch *batch, WorkerPool *pool, void (*started)(unsigned index, void *data),
               void *data);
