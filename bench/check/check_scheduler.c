#include "bench/check/check_scheduler.h"

#include "bench/system/memory.h"

// The most memory that a case takes, scratch arrays included, for each byte of its own.
enum { MAX_BYTES_A_CASE_BYTE = 16 };

typedef struct {
    Crew *crew;
    GQueue *cell;          // the cases that it has claimed and not begun
    const Case *current;   // NULL while idle
    json_t *first_outcome; // set during a second try
    double start_ms;
} Lane;

typedef struct {
    Session *session;
    const Expectations *gate;
    GQueue cells; // of GQueue: the cases of one workload on one backend, which share programs
    // Workers that asked at once would each count on the same free memory, so large cases queue.
    size_t large_bytes;
    const Lane *large; // the lane that last began one
} Lanes;

static void queue_cells(Lanes *lanes, const GArray *cases)
{
    for (const Op *const *op = ops; *op; op++) {
        for (BackendId backend = 0; backend < BACKEND_COUNT && (*op)->code == 0; backend++) {
            GQueue *cell = g_queue_new();
            for (unsigned i = 0; i < cases->len; i++) {
                Case *c = &g_array_index(cases, Case, i);
                if (c->op->variants == (*op)->variants && c->backend == backend)
                    g_queue_push_tail(cell, c);
            }
            g_queue_push_tail(&lanes->cells, cell);
        }
    }
}

static bool is_large(const Lanes *lanes, const Case *c)
{
    return c && case_bytes(c) > lanes->large_bytes;
}

static bool is_large_running(const Lanes *lanes)
{
    return lanes->large && is_large(lanes, lanes->large->current);
}

// NULL if there is none, or if it must wait.
static const Case *next_case(Lanes *lanes, Lane *lane)
{
    while (lane->cell && g_queue_is_empty(lane->cell)) {
        g_queue_free(lane->cell);
        lane->cell = g_queue_pop_head(&lanes->cells);
    }
    if (lane->cell && is_large(lanes, g_queue_peek_head(lane->cell))) {
        if (is_large_running(lanes))
            return NULL;
        lanes->large = lane;
    }
    return lane->cell ? g_queue_pop_head(lane->cell) : NULL;
}

// Takes `outcome`.
static bool conclude(const Lanes *lanes, Lane *lane, json_t *outcome, GError **error)
{
    const Case *c = g_steal_pointer(&lane->current);
    g_autofree char *id = case_id(c);
    const char *gate = expectations_judge(lanes->gate, id, outcome_status(outcome));
    if (gate)
        json_object_set_new(outcome, "gate", json_string(gate));
    json_object_set_new(outcome, "seconds", json_real((clock_ms() - lane->start_ms) / 1e3));
    return session_add(lanes->session, c, outcome, error);
}

// Sends the lane's case to its worker. Returns an outcome instead if it cannot or must not run.
static json_t *send_case(const Lanes *lanes, const Lane *lane)
{
    const Rig *rig = &lanes->session->rig;
    ApiId api = backend_api(lane->current->backend);
    g_autofree char *id = case_id(lane->current);
    if (expectations_skips(lanes->gate, id))
        return plain_outcome(STATUS_SKIPPED, "a pattern in the --skips file matches it");
    // A driver that has gone must not pass by running nothing.
    if (!rig->devices[api])
        return plain_outcome(STATUS_ERROR, rig->trouble[api]);

    g_auto(Answer) failure = {0};
    Link *link = crew_link(rig, lane->crew, api, &failure);
    if (!link)
        return interrupted() ? NULL : answer_outcome(&failure);
    json_t *request = session_request(lanes->session, lane->current);
    // A second try must not overwrite the evidence from the first.
    if (lane->first_outcome)
        json_object_del(request, "dump");
    link_send(link, request, rig->timeout_s);
    return NULL;
}

// The first failure is what the record keeps, whatever the second try does.
static json_t *after_second_try(Lane *lane, json_t *second)
{
    json_t *first = g_steal_pointer(&lane->first_outcome);
    if (outcome_status(second) == STATUS_PASS) {
        json_object_set_new(first, "reason",
                            json_sprintf("passed when run again; at first, %s: %s",
                                         json_text_at(first, "status"),
                                         json_text_at(first, "reason")));
        json_object_set_new(first, "status", json_string(STATUS_NAMES[STATUS_FLAKE]));
    }
    json_decref(second);
    return first;
}

// Returns the case's outcome, or NULL if it is being tried again.
static json_t *collect(const Lanes *lanes, Lane *lane)
{
    ApiId api = backend_api(lane->current->backend);
    g_auto(Answer) answer = crew_receive(lane->crew, api);
    json_t *outcome = answer_outcome(&answer);
    g_autofree char *id = case_id(lane->current);
    if (!lane->first_outcome &&
        expectations_are_surprised(lanes->gate, id, outcome_status(outcome))) {
        lane->first_outcome = outcome;
        outcome = send_case(lanes, lane);
    }
    return outcome && lane->first_outcome ? after_second_try(lane, outcome) : outcome;
}

static bool is_answered(const Lane *lane)
{
    return lane->current &&
           link_is_answered(lane->crew->links[backend_api(lane->current->backend)]);
}

// Moves one lane on until it is waiting for its worker, or has nothing left.
static bool advance(Lanes *lanes, Lane *lane, GError **error)
{
    while (!interrupted() && (!lane->current || is_answered(lane))) {
        json_t *outcome = NULL;
        if (lane->current) {
            outcome = collect(lanes, lane);
        } else {
            lane->current = next_case(lanes, lane);
            if (!lane->current)
                break;
            lane->start_ms = clock_ms();
            progress_show(&lanes->session->progress, lane->current);
            outcome = send_case(lanes, lane);
        }
        if (outcome && !conclude(lanes, lane, outcome, error))
            return false;
    }
    return true;
}

static bool drive(Lanes *lanes, Lane *all, unsigned jobs, GError **error)
{
    for (bool busy = true; busy && !interrupted();) {
        for (unsigned i = 0; i < jobs; i++)
            if (!advance(lanes, &all[i], error))
                return false;
        // One lane's answer may have come while another was starting a worker.
        bool ready = false;
        busy = false;
        for (unsigned i = 0; i < jobs && !interrupted(); i++) {
            bool queued = !all[i].current && all[i].cell;
            busy |= all[i].current || queued;
            ready |= is_answered(&all[i]) || (queued && !is_large_running(lanes));
        }
        if (busy && !ready)
            g_main_context_iteration(NULL, true);
    }
    return true;
}

bool lanes_run(Session *session, const GArray *cases, unsigned jobs, GError **error)
{
    Lanes lanes = {session, session->gate,
                   .large_bytes = memory_available_bytes() / MAX_BYTES_A_CASE_BYTE / jobs};
    queue_cells(&lanes, cases);
    g_autofree Lane *all = g_new0(Lane, jobs);
    g_autofree Crew *crews = g_new0(Crew, jobs);
    for (unsigned i = 0; i < jobs; i++)
        all[i] = (Lane){i == 0 ? &session->rig.crew : &crews[i], g_queue_new()};

    bool recorded = drive(&lanes, all, jobs, error);
    for (unsigned i = 0; i < jobs; i++) {
        if (all[i].current)
            crew_dismiss(all[i].crew, backend_api(all[i].current->backend));
        if (!crew_stop(&crews[i]))
            session_mark_unclean(session);
        json_decref(all[i].first_outcome);
        g_clear_pointer(&all[i].cell, g_queue_free);
    }
    g_queue_clear_full(&lanes.cells, (GDestroyNotify)g_queue_free);
    return recorded;
}
