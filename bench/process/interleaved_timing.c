#include "bench/process/interleaved_timing.h"

enum { HELD_BYTES = 160 << 20 };

Batch batch_new(void)
{
    Arena *arena = arena_new();
    return (Batch){arena_list(arena), arena};
}

void batch_clear(Batch *batch)
{
    arena_free(batch->arena);
}

TimedCase *batch_add(Batch *batch, const Case *c, const TimingRules *timing)
{
    TimedCase *timed = arena_alloc(batch->arena, 1, sizeof *timed);
    timed->c = *c;
    timed->request = begin_request(c, batch->arena);
    timed->request.handle = arena_printf(batch->arena, "%u", batch->cases->len);
    timed->request.timing = timing ? arena_copy(batch->arena, timing, sizeof *timing) : NULL;
    g_ptr_array_add(batch->cases, timed);
    return timed;
}

// A case whose worker was lost through another's fault has to begin again.
static bool is_open(const WorkerPool *pool, const TimedCase *timed)
{
    return timed->begun && !timed->outcome &&
           timed->losses == pool->losses[backend_api(timed->c.backend)];
}

static Reply ask(Batch *batch, WorkerPool *pool, TimedCase *timed, RequestKind kind)
{
    ApiId api = backend_api(timed->c.backend);
    Request request = kind == REQUEST_BEGIN
                          ? timed->request
                          : (Request){.kind = kind, .handle = timed->request.handle};
    pool_send(pool, api, request, MAX(pool->setup.timeout_s - timed->seconds, 0.001), batch->arena);
    double start = clock_ms();
    Reply reply = pool_receive(pool, api, batch->arena);
    timed->seconds += (clock_ms() - start) / 1e3;
    gather_log(&timed->log, &reply, batch->arena);
    if (reply.outcome && !(reply.failed && interrupted())) {
        timed->outcome = reply.outcome;
        timed->outcome->seconds = timed->seconds;
    }
    return reply;
}

// Returns whether there was any to begin.
static bool begin_some(Batch *batch, WorkerPool *pool, void (*started)(unsigned index, void *data),
                       void *data)
{
    bool any = false;
    double held = 0;
    for (unsigned i = 0; i < batch->cases->len && held < HELD_BYTES && !interrupted(); i++) {
        TimedCase *timed = batch_at(batch, i);
        if (timed->outcome)
            continue;
        if (started)
            started(i, data);
        any = timed->begun = timed->wants_more = true;
        timed->seconds = 0;
        timed->losses = pool->losses[backend_api(timed->c.backend)];
        Reply reply = ask(batch, pool, timed, REQUEST_BEGIN);
        held += reply.outcome ? 0 : reply.held_bytes;
    }
    return any;
}

static bool take_turns(Batch *batch, WorkerPool *pool)
{
    bool more = false;
    for (unsigned i = 0; i < batch->cases->len && !interrupted(); i++) {
        TimedCase *timed = batch_at(batch, i);
        if (is_open(pool, timed) && timed->wants_more) {
            timed->wants_more = ask(batch, pool, timed, REQUEST_SAMPLE).more;
            more |= timed->wants_more;
        }
    }
    return more;
}

void batch_run(Batch *batch, WorkerPool *pool, void (*started)(unsigned index, void *data),
               void *data)
{
    while (begin_some(batch, pool, started, data)) {
        while (take_turns(batch, pool))
            continue;
        for (unsigned i = 0; i < batch->cases->len && !interrupted(); i++)
            if (is_open(pool, batch_at(batch, i)))
                ask(batch, pool, batch_at(batch, i), REQUEST_END);
    }
}
