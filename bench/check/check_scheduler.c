#include "bench/check/check_scheduler.h"

#include "bench/system/memory.h"

// The most memory that a case takes, scratch arrays included, for each byte of its own.
enum { MAX_BYTES_A_CASE_BYTE = 16 };

// Runs one case at a time.
typedef struct {
    WorkerPool *pool;
    GQueue *cell;           // the cases that it has claimed and not begun
    const Case *current;    // NULL while idle
    Outcome *first_outcome; // set during a second try
    Arena *arena;           // for the current case
    double start_ms;
} Slot;

typedef struct {
    Session *session;
    const Expectations *expectations;
    GQueue cells; // of GQueue: the cases of one workload on one backend, which share programs
    // Workers that asked at once would each count on the same free memory, so large cases queue.
    size_t large_bytes;
    const Slot *large; // the slot that last began one
} Scheduler;

static void queue_cells(Scheduler *scheduler, const GArray *cases)
{
    for (const Op *const *op = ops; *op; op++) {
        // Ops that share their variants are neighbours, and share the first one's cells.
        if (op > ops && op[-1]->variants == (*op)->variants)
            continue;
        for (BackendId backend = 0; backend < BACKEND_COUNT; backend++) {
            GQueue *cell = g_queue_new();
            for (unsigned i = 0; i < cases->len; i++) {
                Case *c = case_at(cases, i);
                if (c->op->variants == (*op)->variants && c->backend == backend)
                    g_queue_push_tail(cell, c);
            }
            g_queue_push_tail(&scheduler->cells, cell);
        }
    }
}

static bool is_large(const Scheduler *scheduler, const Case *c)
{
    return c && case_bytes(c) > scheduler->large_bytes;
}

static bool is_large_running(const Scheduler *scheduler)
{
    return scheduler->large && is_large(scheduler, scheduler->large->current);
}

// NULL if there is none, or if it must wait.
static const Case *next_case(Scheduler *scheduler, Slot *slot)
{
    while (slot->cell && g_queue_is_empty(slot->cell)) {
        g_queue_free(slot->cell);
        slot->cell = g_queue_pop_head(&scheduler->cells);
    }
    if (slot->cell && is_large(scheduler, g_queue_peek_head(slot->cell))) {
        if (is_large_running(scheduler))
            return NULL;
        scheduler->large = slot;
    }
    return slot->cell ? g_queue_pop_head(slot->cell) : NULL;
}

static bool conclude(const Scheduler *scheduler, Slot *slot, Outcome *outcome, GError **error)
{
    g_autoptr(Arena) arena = g_steal_pointer(&slot->arena);
    const Case *c = g_steal_pointer(&slot->current);
    const char *id = arena_take(arena, case_id(c));
    outcome->seconds = (clock_ms() - slot->start_ms) / 1e3;
    return session_add(scheduler->session, c, outcome,
                       expectations_judge(scheduler->expectations, id, outcome->status), error);
}

// Sends the slot's case to its worker. Returns an outcome instead if it cannot or must not run.
static Outcome *send_case(const Scheduler *scheduler, const Slot *slot)
{
    const DeviceSet *devices = &scheduler->session->devices;
    ApiId api = backend_api(slot->current->backend);
    Request request = begin_request(slot->current, slot->arena);
    if (expectations_skips(scheduler->expectations, request.c->key.id))
        return outcome_new(STATUS_SKIPPED, "a pattern in the --skips file matches it", slot->arena);
    // A driver that has gone must not pass by running nothing, but many a browser has no WebGPU.
    if (!devices->by_api[api] && api == API_WEBGPU)
        return device_set_absence(devices, api, slot->arena);
    if (!devices->by_api[api])
        return outcome_new(STATUS_ERROR, devices->trouble[api], slot->arena);

    session_fill_request(scheduler->session, slot->current, &request);
    // A second try must not overwrite the evidence from the first.
    if (slot->first_outcome)
        request.dump = NULL;
    pool_send(slot->pool, api, request, slot->pool->setup.timeout_s, slot->arena);
    return NULL;
}

// The first failure is what the record keeps, whatever the second try does.
static Outcome *after_second_try(Slot *slot, const Outcome *second)
{
    Outcome *first = g_steal_pointer(&slot->first_outcome);
    if (second->status == STATUS_PASS) {
        first->reason = arena_printf(slot->arena, "passed when run again; at first, %s: %s",
                                     STATUS_NAMES[first->status], first->reason);
        first->status = STATUS_FLAKE;
    }
    return first;
}

// Returns the case's outcome, or NULL if it is being tried again.
static Outcome *collect(const Scheduler *scheduler, Slot *slot)
{
    Outcome *outcome =
        pool_receive(slot->pool, backend_api(slot->current->backend), slot->arena).outcome;
    if (slot->first_outcome)
        return after_second_try(slot, outcome);
    g_autofree char *id = case_id(slot->current);
    if (outcome->error_kind == ERROR_OF_OUTPUT ||
        !expectations_are_surprised(scheduler->expectations, id, outcome->status))
        return outcome;
    slot->first_outcome = outcome;
    return send_case(scheduler, slot);
}

static bool is_answered(const Slot *slot)
{
    return slot->current && pool_has_reply(slot->pool, backend_api(slot->current->backend));
}

// Moves one slot on until it is waiting for its worker, or has nothing left.
static bool advance(Scheduler *scheduler, Slot *slot, GError **error)
{
    while (!interrupted() && (!slot->current || is_answered(slot))) {
        Outcome *outcome = NULL;
        if (slot->current) {
            outcome = collect(scheduler, slot);
        } else {
            slot->current = next_case(scheduler, slot);
            if (!slot->current)
                break;
            slot->arena = arena_new();
            slot->start_ms = clock_ms();
            progress_show(&scheduler->session->progress, slot->current);
            outcome = send_case(scheduler, slot);
        }
        if (outcome && !conclude(scheduler, slot, outcome, error))
            return false;
    }
    return true;
}

static bool drive(Scheduler *scheduler, Slot *all, unsigned jobs, GError **error)
{
    for (bool busy = true; busy && !interrupted();) {
        for (unsigned i = 0; i < jobs; i++)
            if (!advance(scheduler, &all[i], error))
                return false;
        // One slot's answer may have come while another was starting a worker.
        bool ready = false;
        busy = false;
        for (unsigned i = 0; i < jobs && !interrupted(); i++) {
            bool queued = !all[i].current && all[i].cell;
            busy |= all[i].current || queued;
            ready |= is_answered(&all[i]) || (queued && !is_large_running(scheduler));
        }
        if (busy && !ready)
            children_wait();
    }
    return true;
}

bool run_checks(Session *session, const Expectations *expectations, const GArray *cases,
                unsigned jobs, GError **error)
{
    Scheduler scheduler = {.session = session,
                           .expectations = expectations,
                           .large_bytes = memory_available_bytes() / MAX_BYTES_A_CASE_BYTE / jobs};
    queue_cells(&scheduler, cases);
    g_autofree Slot *all = g_new0(Slot, jobs);
    g_autofree WorkerPool *pools = g_new0(WorkerPool, jobs);
    for (unsigned i = 0; i < jobs; i++) {
        pools[i].setup = session->devices.pool.setup;
        all[i] = (Slot){.pool = i == 0 ? &session->devices.pool : &pools[i], .cell = g_queue_new()};
    }

    bool recorded = drive(&scheduler, all, jobs, error);
    for (unsigned i = 0; i < jobs; i++) {
        if (all[i].current)
            pool_kill(all[i].pool, backend_api(all[i].current->backend));
        session_stop_workers(session, &pools[i]);
        arena_free(all[i].arena);
        g_clear_pointer(&all[i].cell, g_queue_free);
    }
    g_queue_clear_full(&scheduler.cells, (GDestroyNotify)g_queue_free);
    return recorded;
}
