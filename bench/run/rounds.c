#include "bench/run/rounds.h"

#include "bench/cases/parameters.h"
#include "bench/run/ceilings.h"
#include "bench/run/cross_check.h"
#include "bench/run/sweep.h"
#include "bench/system/memory.h"

#include <stdio.h>

// The sweep skips a dispatch that would take longer. The verdicts rest on the tuned variants.
#define SWEEP_TEXTBOOK_LIMIT_MS 50.0
#define SWEEP_LIMIT_MS 350.0
// The first run, a timed one, the last, and whole numbers for a float sum.
#define MIN_DISPATCHES 4
// Each API's worker holds an array that empties the caches, of at most one part in this of memory.
#define EVICTOR_MEMORY_SHARE 32

typedef struct {
    Session *session;
    RunRules rules;
    TimingRules timing[API_COUNT];
    SweepBudget budget; // with no end if there is none
    Ceilings *ceilings;
    uint32_t round;     // from 0
    const Case *rivals; // the cases of the problem in hand
    unsigned rival_count;
} Run;

static double dispatch_limit_ms(const Run *run, const Case *c)
{
    double sweep_ms =
        g_str_equal(c->variant, "textbook") ? SWEEP_TEXTBOOK_LIMIT_MS : SWEEP_LIMIT_MS;
    sweep_ms *= MAX(run->rules.budget_s / SWEEP_BUDGET_S, 1);
    return run->rules.is_sweep ? MIN(run->timing->patience_ms, sweep_ms) : run->timing->patience_ms;
}

static void show_progress(unsigned index, void *data)
{
    Run *run = data;
    if (index < run->rival_count)
        progress_show(&run->session->progress, &run->rivals[index]);
}

// The rivals take turns with each other, and with the copies that they are set against.
static bool run_problem(Run *run, GError **error)
{
    Session *session = run->session;
    g_auto(Batch) batch = batch_new();
    for (const Case *c = run->rivals; c < run->rivals + run->rival_count; c++) {
        TimedCase *timed = batch_add(&batch, c, &run->timing[backend_api(c->backend)]);
        session_fill_request(session, c, &timed->request);
        timed->request.limit_ms = run->round == 0 ? dispatch_limit_ms(run, c) : 0;
        timed->outcome =
            device_set_absence(&session->devices, backend_api(c->backend), batch.arena);
    }
    g_autofree char *outputs = run->rivals->kernel ? cross_check_prepare(&batch, error) : NULL;
    if (run->rivals->kernel && !outputs)
        return false;
    ceilings_add(run->ceilings, &batch);
    batch_run(&batch, &session->devices.pool, show_progress, run);
    if (outputs && !cross_check_judge(&batch, run->rival_count, outputs, error)) {
        progress_end(&session->progress);
        return false;
    }

    for (unsigned i = 0; i < run->rival_count; i++) {
        const Outcome *outcome = batch_at(&batch, i)->outcome;
        if (outcome && !session_add(session, &run->rivals[i], outcome, GATE_BY_STATUS, error))
            return false;
    }
    return ceilings_record(run->ceilings, &batch, error);
}

static bool skip_problem(Run *run, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    const Outcome *outcome = outcome_new(
        STATUS_SKIPPED, "the sweep has no time left for this size; name it with --size", arena);
    for (unsigned i = 0; i < run->rival_count; i++)
        if (!session_add(run->session, &run->rivals[i], outcome, GATE_BY_STATUS, error))
            return false;
    return true;
}

static bool run_round(Run *run, const GArray *cases, GError **error)
{
    for (unsigned first = 0; first < cases->len && !interrupted(); first += run->rival_count) {
        run->rivals = case_at(cases, first);
        run->rival_count = 1;
        while (first + run->rival_count < cases->len &&
               case_same_problem(run->rivals, run->rivals + run->rival_count))
            run->rival_count++;
        bool has_time = run->round > 0 || run->budget.end_ms == 0 ||
                        sweep_budget_allows(&run->budget, cases, first);
        if (!(has_time ? run_problem : skip_problem)(run, error))
            return false;
    }
    return true;
}

// Each round is a pass over all the cases, so that a slow spell cannot cover every round of one.
static bool run_later_round(Run *run, const GArray *all, GError **error)
{
    Session *session = run->session;
    g_autoptr(GArray) cases = cases_new();
    for (unsigned i = 0; i < all->len; i++) {
        g_autofree char *id = case_id(case_at(all, i));
        const CaseRecord *entry = writer_find(session->writer, id);
        if (entry && entry->outcome.rounds->len == run->round)
            g_array_append_vals(cases, case_at(all, i), 1);
    }
    if (cases->len == 0)
        return true;
    session_stop_workers(session, &session->devices.pool);
    fprintf(stderr, "Round %u of %u\n", run->round + 1, run->rules.rounds);
    session->progress = progress_start(cases);
    return run_round(run, cases, error);
}

// Twice the largest last-level cache of its kind of device, unless memory is short.
static double evicted_bytes(DeviceKind kind)
{
    size_t wanted = kind == DEVICE_DISCRETE || kind == DEVICE_HARDWARE ? 256 << 20 : 128 << 20;
    return (double)MIN(wanted, memory_available_bytes() / EVICTOR_MEMORY_SHARE);
}

static TimingRules timing_on(const DeviceSet *devices, ApiId api, RunRules rules)
{
    double patience_ms = 1e3 * devices->pool.setup.timeout_s / MIN_DISPATCHES;
    return (TimingRules){
        .budget_ms = MIN(1e3 * rules.budget_s, patience_ms),
        .patience_ms = patience_ms,
        .cold = rules.cold.is_set ? rules.cold.value : device_set_is_hardware(devices, api),
    };
}

bool run_rounds(Session *session, const GArray *cases, RunRules rules, GError **error)
{
    g_autoptr(GArray) unfinished = g_array_copy((GArray *)cases);
    if (!session_begin(session, unfinished, error))
        return false;

    Run run = {.session = session, .rules = rules};
    DeviceSet *devices = &session->devices;
    for (ApiId api = 0; api < API_COUNT; api++) {
        run.timing[api] = timing_on(devices, api, rules);
        // A fresh worker prepares for this as it opens, at no case's expense.
        if (run.timing[api].cold) {
            devices->pool.setup.devices[api].evicted_bytes = evicted_bytes(devices->kinds[api]);
            pool_kill(&devices->pool, api);
        }
    }
    g_auto(Ceilings) ceilings = ceilings_new(session, run.timing);
    run.ceilings = &ceilings;
    if (rules.is_sweep && device_set_has_hardware(devices))
        run.budget.end_ms =
            session->writer->start_ms + 1e3 * HARDWARE_SWEEP_S * rules.budget_s / SWEEP_BUDGET_S;
    if (!run_round(&run, unfinished, error))
        return false;
    for (run.round = 1; run.round < rules.rounds && !interrupted(); run.round++)
        if (!run_later_round(&run, cases, error))
            return false;
    return true;
}
