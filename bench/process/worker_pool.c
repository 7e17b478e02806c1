#include "bench/process/worker_pool.h"

#define OPEN_TIMEOUT_S 60.0

Reply pool_start(WorkerPool *pool, ApiId api, Arena *arena)
{
    g_autoptr(GError) error = NULL;
    pool->workers[api] = worker_start(pool->setup.command, &error);
    if (!pool->workers[api])
        return failed_reply(
            STATUS_ERROR, arena_printf(arena, "cannot start a worker: %s", error->message), arena);
    worker_send(pool->workers[api],
                (Request){.kind = REQUEST_OPEN, .device = pool->setup.devices[api]},
                MAX(pool->setup.timeout_s, OPEN_TIMEOUT_S));
    return pool_receive(pool, api, arena);
}

void pool_send(WorkerPool *pool, ApiId api, Request request, double timeout_s, Arena *arena)
{
    if (!pool->workers[api])
        pool->start_failures[api] = pool_start(pool, api, arena);
    if (pool->workers[api])
        worker_send(pool->workers[api], request, timeout_s);
}

bool pool_has_reply(const WorkerPool *pool, ApiId api)
{
    return !pool->workers[api] || !child_is_awaited(pool->workers[api]);
}

Reply pool_receive(WorkerPool *pool, ApiId api, Arena *arena)
{
    if (!pool->workers[api])
        return pool->start_failures[api];
    Reply reply = worker_receive(pool->workers[api], arena);
    // After an API error the device may be lost, and the next case must not pay for that.
    if (reply.failed || (reply.outcome && reply.outcome->status == STATUS_ERROR))
        pool_kill(pool, api);
    return reply;
}

void pool_kill(WorkerPool *pool, ApiId api)
{
    g_clear_pointer(&pool->workers[api], child_kill);
    pool->losses[api]++;
}

bool pool_stop(WorkerPool *pool)
{
    bool is_clean = true;
    for (ApiId api = 0; api < API_COUNT; api++) {
        if (pool->workers[api] && !interrupted())
            is_clean &= child_stop(g_steal_pointer(&pool->workers[api]));
        pool_kill(pool, api);
    }
    return is_clean;
}
