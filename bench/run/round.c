#include "bench/run/round.h"

#include "bench/cases/parameters.h"
#include "bench/run/cross_check.h"

// The cases of one problem.
typedef struct {
    const RoundRules *rules;
    const Case *cases;
    unsigned count;
} Rivals;

static void show_progress(unsigned index, void *data)
{
    const Rivals *rivals = data;
    if (index < rivals->count)
        progress_show(&rivals->rules->session->progress, &rivals->cases[index]);
}

static void add_rival(const RoundRules *rules, Batch *batch, const Case *c)
{
    DeviceSet *devices = &rules->session->devices;
    ApiId api = backend_api(c->backend);
    TimedCase *timed = batch_add(batch, &devices->pool, c, &rules->timing[api]);
    session_fill_request(rules->session, c, &timed->request);
    if (rules->is_later)
        timed->request.dump = NULL;
    timed->request.limit_ms =
        g_str_equal(c->variant, "textbook") ? rules->textbook_limit_ms : rules->limit_ms;
    timed->outcome = device_set_absence(devices, api, batch->arena);
}

static bool record(const Rivals *rivals, const Batch *batch, GError **error)
{
    const RoundRules *rules = rivals->rules;
    // Random, so that it stays apart from those of resumed and merged runs.
    uint64_t number = 1 + (uint64_t)g_random_int();
    for (unsigned i = 0; i < rivals->count; i++) {
        const Outcome *outcome = batch_at(batch, i)->outcome;
        if (!outcome)
            continue;
        for (EACH(Round, round, outcome->rounds)) {
            round->batch = number;
            if (rules->is_cached)
                round->samples[PHASE_COMPILE] = (Numbers){0};
        }
        // Running short of memory in a later round does not undo the earlier ones.
        if (rules->is_later && outcome->status == STATUS_UNSUPPORTED)
            continue;
        if (!session_add(rules->session, &rivals->cases[i], outcome, GATE_BY_STATUS, error))
            return false;
    }
    return true;
}

// The rivals take turns with each other, and with the copies that they are set against.
static bool run_problem(Rivals *rivals, GError **error)
{
    const RoundRules *rules = rivals->rules;
    g_auto(Batch) batch = batch_new();
    for (unsigned i = 0; i < rivals->count; i++)
        add_rival(rules, &batch, &rivals->cases[i]);
    g_autofree char *outputs = rivals->cases->kernel ? cross_check_prepare(&batch, error) : NULL;
    if (rivals->cases->kernel && !outputs)
        return false;
    ceilings_add(rules->ceilings, &batch);
    for (EACH(TimedCase, timed, batch.cases))
        timed->on_software =
            !IN_BROWSER &&
            rules->session->devices.kinds[backend_api(timed->c.backend)] == DEVICE_SOFTWARE;
    batch_run(&batch, show_progress, rivals);
    if (outputs && !cross_check_judge(&batch, rivals->count, outputs, error)) {
        progress_end(&rules->session->progress);
        return false;
    }
    return record(rivals, &batch, error) && ceilings_record(rules->ceilings, &batch, error);
}

static bool skip_problem(const Rivals *rivals, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    const Outcome *outcome = outcome_new(
        STATUS_SKIPPED, "the sweep has no time left for this size; name it with --size", arena);
    for (unsigned i = 0; i < rivals->count; i++)
        if (!session_add(rivals->rules->session, &rivals->cases[i], outcome, GATE_BY_STATUS, error))
            return false;
    return true;
}

// Goes by the first round, which takes longer than any other.
static bool would_end_late(const Rivals *rivals)
{
    double end_ms = clock_ms();
    for (unsigned i = 0; i < rivals->count; i++) {
        g_autofree char *id = case_id(&rivals->cases[i]);
        end_ms += 1e3 * writer_find(rivals->rules->session->writer, id)->outcome.seconds;
    }
    return end_ms > rivals->rules->end_ms;
}

bool run_round(RoundRules rules, const GArray *cases, GError **error)
{
    Rivals rivals = {.rules = &rules};
    for (unsigned first = 0; first < cases->len && !interrupted(); first += rivals.count) {
        rivals.cases = case_at(cases, first);
        rivals.count = 1;
        while (first + rivals.count < cases->len &&
               case_same_problem(rivals.cases, rivals.cases + rivals.count))
            rivals.count++;
        if (rules.end_ms > 0 && would_end_late(&rivals))
            continue;
        bool has_time =
            rules.budget.end_ms == 0 || sweep_budget_allows(&rules.budget, cases, first);
        if (!(has_time ? run_problem(&rivals, error) : skip_problem(&rivals, error)))
            return false;
    }
    return true;
}
