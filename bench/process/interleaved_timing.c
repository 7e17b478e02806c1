#include "bench/process/interleaved_timing.h"

#include "bench/system/pinning.h"
#include "reports/stats/median.h"

#include <math.h>

enum { HELD_BYTES = 160 << 20, HUGE_BYTES = 128 << 20 };

// A dispatch that is longer than this gains more from other cores than waking them can cost.
#define MAX_ONE_CORE_MS 3.0
#define MAX_COMPILING_MS 150.0
#define TRIAL_MS 0.5

Batch batch_new(void)
{
    Arena *arena = arena_new();
    return (Batch){arena_list(arena), arena};
}

void batch_clear(Batch *batch)
{
    arena_free(batch->arena);
}

TimedCase *batch_add(Batch *batch, WorkerPool *pool, const Case *c, const TimingRules *timing)
{
    TimedCase *timed = arena_alloc(batch->arena, 1, sizeof *timed);
    timed->c = *c;
    timed->pool = pool;
    timed->request = begin_request(c, batch->arena);
    timed->request.handle = arena_printf(batch->arena, "%u", batch->cases->len);
    timed->request.timing = timing ? arena_copy(batch->arena, timing, sizeof *timing) : NULL;
    g_ptr_array_add(batch->cases, timed);
    return timed;
}

// A case whose worker was lost through another's fault has to begin again.
static bool is_open(const TimedCase *timed)
{
    return timed->begun && !timed->outcome &&
           timed->losses == timed->pool->losses[backend_api(timed->c.backend)];
}

static void send_request(Batch *batch, TimedCase *timed, Request request)
{
    request.handle = timed->request.handle;
    if (timed->core.is_set)
        request.core = timed->core;
    pool_send(timed->pool, backend_api(timed->c.backend), request,
              MAX(timed->pool->setup.timeout_s - timed->seconds, 0.001), batch->arena);
}

void batch_begin(Batch *batch, TimedCase *timed)
{
    if (timed->outcome)
        return;
    timed->begun = timed->wants_more = true;
    timed->seconds = 0;
    timed->core.is_set = false;
    timed->losses = timed->pool->losses[backend_api(timed->c.backend)];
    send_request(batch, timed, timed->request);
}

void batch_await(Batch *batch, TimedCase *timed)
{
    if (timed->outcome)
        return;
    double start = clock_ms();
    Reply *reply = &timed->reply;
    *reply = pool_receive(timed->pool, backend_api(timed->c.backend), batch->arena);
    timed->seconds += (clock_ms() - start) / 1e3;
    gather_log(&timed->log, reply, batch->arena);
    if (reply->outcome && !(reply->failed && interrupted())) {
        timed->outcome = reply->outcome;
        timed->outcome->seconds = timed->seconds;
    }
}

unsigned batch_take_turn(Batch *batch, Request request)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_copy(batch->cases, NULL, NULL);
    unsigned more = 0;
    while (waiting->len > 0 && !interrupted()) {
        TimedCase *timed = g_ptr_array_steal_index_fast(waiting, g_random_int() % waiting->len);
        if (!is_open(timed) || !timed->wants_more)
            continue;
        send_request(batch, timed, request);
        batch_await(batch, timed);
        timed->wants_more = timed->reply.more || timed->reply.ms.count > 0;
        more += timed->wants_more;
    }
    return more;
}

void batch_end(Batch *batch)
{
    for (unsigned i = 0; i < batch->cases->len && !interrupted(); i++) {
        if (is_open(batch_at(batch, i))) {
            send_request(batch, batch_at(batch, i), (Request){.kind = REQUEST_END});
            batch_await(batch, batch_at(batch, i));
        }
    }
}

// NaN if the case has stopped.
static double trial_ms(Batch *batch, TimedCase *timed, Optional core)
{
    if (!is_open(timed))
        return NAN;
    send_request(batch, timed,
                 (Request){.kind = REQUEST_REPEAT, .turn_ms = TRIAL_MS, .core = core});
    batch_await(batch, timed);
    return median_of(timed->reply.ms.values, timed->reply.ms.count);
}

// A software driver's short dispatch is mostly the waking of threads on other cores, which takes up
// to three times as long when those cores are idle. On one core it does not depend on that.
static void choose_cores(Batch *batch, TimedCase *timed)
{
    Optional all = {0};
    Optional one = {.is_set = true, .value = current_core()};
    double first_ms = timed->reply.ms.count > 0 ? timed->reply.ms.values[0] : INFINITY;
    // Either of the first two dispatches may be long only because the driver is still compiling.
    if (!timed->on_software || first_ms > MAX_COMPILING_MS ||
        fmin(first_ms, trial_ms(batch, timed, all)) > MAX_ONE_CORE_MS)
        return;
    double all_ms = trial_ms(batch, timed, all);
    if (trial_ms(batch, timed, one) < all_ms)
        timed->core = one;
}

static bool shares_worker_with_next(const Batch *batch, unsigned index)
{
    return index + 1 < batch->cases->len && backend_api(batch_at(batch, index)->c.backend) ==
                                                backend_api(batch_at(batch, index + 1)->c.backend);
}

// Returns whether there was any to begin.
static bool begin_some(Batch *batch, void (*started)(unsigned index, void *data), void *data)
{
    bool any = false;
    double held = 0;
    for (unsigned i = 0; i < batch->cases->len && held < HELD_BYTES && !interrupted(); i++) {
        TimedCase *timed = batch_at(batch, i);
        if (timed->outcome)
            continue;
        if (started)
            started(i, data);
        any = true;
        timed->request.is_last = !shares_worker_with_next(batch, i);
        batch_begin(batch, timed);
        batch_await(batch, timed);
        held += timed->reply.outcome ? 0 : timed->reply.held_bytes;
        choose_cores(batch, timed);
    }
    return any;
}

// llvmpipe keeps deleted arrays for as long as a spare queue of draws names them, which may be for
// ever. So the worker of a huge case is replaced.
static void end_all(Batch *batch)
{
    WorkerPool *swollen = NULL;
    for (unsigned i = 0; i < batch->cases->len; i++) {
        const TimedCase *timed = batch_at(batch, i);
        if (is_open(timed) && timed->on_software && backend_api(timed->c.backend) == API_GLES &&
            case_bytes(&timed->c) >= HUGE_BYTES)
            swollen = timed->pool;
    }
    batch_end(batch);
    if (swollen)
        pool_kill(swollen, API_GLES);
}

void batch_run(Batch *batch, void (*started)(unsigned index, void *data), void *data)
{
    while (begin_some(batch, started, data)) {
        while (batch_take_turn(batch, (Request){.kind = REQUEST_SAMPLE}) > 0)
            continue;
        end_all(batch);
    }
}
