// One worker for each API, started when first needed and again after it is lost.
#pragma once

#include "bench/process/worker_process.h"

typedef struct {
    GStrv command; // for worker_start; not owned
    DeviceRequest devices[API_COUNT];
    double timeout_s; // for one case
} WorkerSetup;

// Starts zeroed, but for the first.
typedef struct {
    WorkerSetup setup;
    Child *workers[API_COUNT];
    unsigned losses[API_COUNT];
    Reply start_failures[API_COUNT]; // from pool_send until pool_receive
} WorkerPool;

// Starts the API's worker, and returns its reply to opening the device.
Reply pool_start(WorkerPool *pool, ApiId api, Arena *arena);

// Starts the worker if need be. If that fails, pool_receive says so; give both the same arena.
void pool_send(WorkerPool *pool, ApiId api, Request request, double timeout_s, Arena *arena);
bool pool_has_reply(const WorkerPool *pool, ApiId api);
// Waits. A worker that fails, or reports an API error, is let go.
Reply pool_receive(WorkerPool *pool, ApiId api, Arena *arena);

void pool_kill(WorkerPool *pool, ApiId api);
// Returns whether every worker exited cleanly.
bool pool_stop(WorkerPool *pool);
