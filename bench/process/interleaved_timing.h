// Times several cases in turns, so that a change in the machine's speed falls on all of them alike.
#pragma once

#include "bench/process/worker_pool.h"

typedef struct {
    Case c;
    WorkerPool *pool;
    Request request;  // that begins it; may be changed until it is sent
    Reply reply;      // to the last request
    Outcome *outcome; // once it has finished. A case that is given one beforehand does not run.
    bool on_software; // a native software driver, whose cores and memory batch_run minds

    Optional core;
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
TimedCase *batch_add(Batch *batch, WorkerPool *pool, const Case *c, const TimingRules *timing);

// Gives each case its outcome, unless interrupted. As many as fit in memory take turns at a time.
// `started`, if not NULL, is told the position of each as it begins.
void batch_run(Batch *batch, void (*started)(unsigned index, void *data), void *data);

// The steps of that, for a caller that sets the pace itself.

// Starts a case that has no outcome yet. Cases in different workers can so begin at once.
void batch_begin(Batch *batch, TimedCase *timed);
// Waits until it has begun.
void batch_await(Batch *batch, TimedCase *timed);
// Sends `request` to each open case that wants more, one after another in random order. Returns how
// many still do.
unsigned batch_take_turn(Batch *batch, Request request);
void batch_end(Batch *batch);
