#include "bench/run/rounds.h"

#include "bench/run/round.h"
#include "bench/system/memory.h"
#include "reports/analysis/open_cases.h"
#include "reports/load/results_reader.h"
#include "reports/model/text.h"

#include <stdio.h>

// For a whole run, at the usual time for each sample.
#define HARDWARE_SWEEP_S 120.0
#define SOFTWARE_SWEEP_S 55.0
#define NAMED_SIZES_S 20.0
// Where later rounds follow, the first gets this share of the run's time and of each sample's.
#define FIRST_ROUND_SHARE 0.5
// More processes tell more than more samples do, so a later round is brief.
#define LATER_ROUND_SHARE 0.25

// The sweep skips a dispatch that would take longer. The verdicts rest on the tuned variants.
#define SWEEP_TEXTBOOK_LIMIT_MS 50.0
#define SWEEP_LIMIT_MS 350.0
// The first run, a timed one, the last, and whole numbers for a float sum.
#define MIN_DISPATCHES 4
// Each API's worker holds an array that empties the caches, of at most one part in this of memory.
#define EVICTOR_MEMORY_SHARE 32

static double run_time_ms(const Session *session, RunRules rules)
{
    if (rules.max_time_s > 0)
        return 1e3 * rules.max_time_s;
    if (!rules.is_sweep)
        return 1e3 * NAMED_SIZES_S * rules.budget_s / NAMED_BUDGET_S;
    double usual_s =
        device_set_has_hardware(&session->devices) ? HARDWARE_SWEEP_S : SOFTWARE_SWEEP_S;
    return 1e3 * usual_s * rules.budget_s / SWEEP_BUDGET_S;
}

// Twice the largest last-level cache of its kind of device, unless memory is short.
static double evicted_bytes(DeviceKind kind)
{
    size_t wanted = kind == DEVICE_DISCRETE || kind == DEVICE_HARDWARE ? 256 << 20 : 128 << 20;
    return (double)MIN(wanted, memory_available_bytes() / EVICTOR_MEMORY_SHARE);
}

static RoundRules first_round(Session *session, RunRules rules)
{
    DeviceSet *devices = &session->devices;
    double share = rules.rounds ? 1 : FIRST_ROUND_SHARE;
    double patience_ms = 1e3 * devices->pool.setup.timeout_s / MIN_DISPATCHES;
    RoundRules round = {
        .session = session, .limit_ms = patience_ms, .textbook_limit_ms = patience_ms};
    for (ApiId api = 0; api < API_COUNT; api++)
        round.timing[api] = (TimingRules){
            .budget_ms = MIN(1e3 * share * rules.budget_s, patience_ms),
            .patience_ms = patience_ms,
            .cold = rules.cold.is_set ? rules.cold.value : device_set_is_hardware(devices, api),
        };
    if (!rules.is_sweep)
        return round;
    double scale = MAX(rules.budget_s / SWEEP_BUDGET_S, 1);
    round.limit_ms = MIN(patience_ms, scale * SWEEP_LIMIT_MS);
    round.textbook_limit_ms = MIN(patience_ms, scale * SWEEP_TEXTBOOK_LIMIT_MS);
    // A slow case that matters gets its further samples from the later rounds.
    for (ApiId api = 0; api < API_COUNT && !rules.rounds; api++)
        round.timing[api].patience_ms = round.textbook_limit_ms;
    if (rules.max_time_s > 0 || device_set_has_hardware(devices))
        round.budget.end_ms = session->writer->start_ms + share * run_time_ms(session, rules);
    return round;
}

// `done` rounds have gone before it.
static RoundRules later_round(const RoundRules *first, RunRules rules, uint32_t done)
{
    Session *session = first->session;
    RoundRules round = {.session = session, .ceilings = first->ceilings, .is_later = true};
    memcpy(round.timing, first->timing, sizeof round.timing);
    // A verdict needs its first rounds, however long they take, unless the user has set a limit.
    if (rules.max_time_s > 0 || (!rules.rounds && done >= MIN_ROUNDS))
        round.end_ms = session->writer->start_ms + run_time_ms(session, rules);
    if (rules.rounds)
        return round;
    round.is_cached = done >= MIN_ROUNDS;
    for (TimingRules *timing = round.timing; timing < round.timing + API_COUNT; timing++) {
        timing->patience_ms = timing->budget_ms;
        timing->budget_ms *= LATER_ROUND_SHARE / FIRST_ROUND_SHARE;
        timing->is_repeat = true;
    }
    return round;
}

static GArray *cases_for_round(const Session *session, const GArray *all, RunRules rules,
                               uint32_t done)
{
    g_autoptr(Results) results = results_new();
    results_add_record(results, &session->writer->record);
    results_finish(results);
    const Testbed *testbed = results->testbeds->pdata[0];
    g_autoptr(GHashTable) open = rules.rounds ? NULL : testbed_open_cases(testbed);

    GArray *cases = cases_new();
    for (unsigned i = 0; i < all->len; i++) {
        g_autofree char *id = case_id(case_at(all, i));
        const Result *result = g_hash_table_lookup(testbed->by_id, id);
        if (result && result->timing.round_count > 0 && result->timing.round_count <= done &&
            (!open || g_hash_table_contains(open, result)))
            g_array_append_vals(cases, case_at(all, i), 1);
    }
    return cases;
}

// Each round is a pass over its cases, so that a slow spell cannot cover every round of one.
static bool run_later_rounds(const RoundRules *first, const GArray *all, RunRules rules,
                             GError **error)
{
    Session *session = first->session;
    uint32_t max_rounds = rules.rounds ? rules.rounds : MAX_RANKING_ROUNDS;
    for (uint32_t done = 1; done < max_rounds && !interrupted(); done++) {
        RoundRules round = later_round(first, rules, done);
        if (round.end_ms > 0 && clock_ms() > round.end_ms)
            break;
        g_autoptr(GArray) cases = cases_for_round(session, all, rules, done);
        if (cases->len == 0)
            continue;
        // The last round to compile for itself fills the cache.
        session_renew_workers(session, !rules.rounds && done + 1 >= MIN_ROUNDS);
        if (rules.rounds)
            fprintf(stderr, "Round %u of %u\n", done + 1, rules.rounds);
        else
            fprintf(stderr, "Round %u, for the verdicts that are still open: %u case%s.\n",
                    done + 1, cases->len, text_plural(cases->len));
        session->progress = progress_start(cases);
        if (!run_round(round, cases, error))
            return false;
        if (session->progress.done == 0) // there was no time for any
            break;
    }
    return true;
}

bool run_rounds(Session *session, const GArray *cases, RunRules rules, GError **error)
{
    g_autoptr(GArray) unfinished = g_array_copy((GArray *)cases);
    if (!session_begin(session, unfinished, error))
        return false;

    RoundRules first = first_round(session, rules);
    DeviceSet *devices = &session->devices;
    for (ApiId api = 0; api < API_COUNT; api++) {
        // A fresh worker prepares for this as it opens, at no case's expense.
        if (first.timing[api].cold) {
            devices->pool.setup.devices[api].evicted_bytes = evicted_bytes(devices->kinds[api]);
            pool_kill(&devices->pool, api);
        }
    }
    g_auto(Ceilings) ceilings = ceilings_new(session, first.timing);
    first.ceilings = &ceilings;
    return run_round(first, unfinished, error) && run_later_rounds(&first, cases, rules, error);
}
