#include "reports/regression/diff_model.h"
#include "reports/regression/differences.h"
#include "reports/regression/phases.h"

// The default sweep skips by a forecast, which noise can tip for a case that takes this long.
#define NEAR_SKIPPING_MS 30.0

const char *const STANDING_NAMES[] = {"compared", "incomparable", "broken",      "missing",
                                      "fixed",    "added",        "never passed"};

static Change judge_phase(const RunDiff *diff, const CaseDiff *c, GatePhase phase)
{
    double alpha = gate_alpha(diff->rules, phase, diff->base->cases->len);
    double threshold = diff->rules.threshold;
    if (diff->relation == RUNS_INTERLEAVED) {
        g_autoptr(GArray) list = timing_pairs(&c->base->timing, &c->new->timing, phase);
        const Pair *pairs = (Pair *)list->data;
        // Only the gated phases were looked at along the way.
        return gate_holds(diff->rules, phase)
                   ? pairs_judge(pairs, list->len, alpha, threshold)
                   : change_judge(pairs_summary(pairs, list->len), alpha, threshold);
    }
    g_autoptr(GArray) base = timing_log_times(&c->base->timing, phase);
    g_autoptr(GArray) new = timing_log_times(&c->new->timing, phase);
    return change_judge(
        summary_trimmed_difference((double *)base->data, base->len, (double *)new->data, new->len),
        alpha, threshold);
}

static bool passes(const Result *result)
{
    return status_is_accepted(result->status) || result->gate == GATE_KNOWN_FLAKE;
}

static void stand(CaseDiff *c, CaseStanding standing, const char *why)
{
    c->standing = standing;
    c->why = why;
}

static const char *outcome_words(Store *store, const Result *result)
{
    return store_printf(store, "%s%s%s", status_name(result->status), *result->reason ? ": " : "",
                        result->reason);
}

// Interleaved runs share a machine, and a change of device is then what the user asked about.
static const char *other_machine(const RunDiff *diff, const CaseDiff *c)
{
    return diff->relation == RUNS_APART ? machine_difference(diff->store, c->base, c->new) : "";
}

static void judge_stopped(const RunDiff *diff, CaseDiff *c)
{
    const char *machine = other_machine(diff, c);
    if (!result_ran(c->new) && *machine)
        stand(c, STANDING_INCOMPARABLE, machine);
    else if (diff->relation == RUNS_APART &&
             c->new->status ==
                 STATUS_SKIPPED &&result_phase_ms(c->base, PHASE_DISPATCH) > NEAR_SKIPPING_MS)
        stand(c, STANDING_INCOMPARABLE, "a slow case, now skipped for time; --size forces it");
    else
        stand(c, STANDING_BROKEN, outcome_words(diff->store, c->new));
}

static void judge_passing(const RunDiff *diff, CaseDiff *c)
{
    const char *difference = other_machine(diff, c);
    if (!*difference)
        difference = problem_difference(diff->store, c->base, c->new);
    stand(c, *difference ? STANDING_INCOMPARABLE : STANDING_COMPARED, difference);
    if (c->standing != STANDING_COMPARED)
        return;
    c->plans = plan_difference(diff->store, c->base, c->new);
    for (GatePhase phase = 0; phase < PHASE_COUNT; phase++)
        c->changes[phase] = judge_phase(diff, c, phase);
}

static char *cell_of(const Result *result)
{
    return g_strjoin("/", result->workload, result->op, TECHNIQUE_NAMES[result->technique],
                     result->variant, NULL);
}

// `newcomers` has, for each cell, a case that only the new run has. A case that gave way to one of
// those was run with other parameters, and has not gone missing.
static CaseDiff judge_case(const RunDiff *diff, const Result *base, GHashTable *newcomers)
{
    CaseDiff c = {base->id, base, g_hash_table_lookup(diff->new->by_id, base->id), .plans = ""};
    g_autofree char *cell = cell_of(base);
    const Result *successor = g_hash_table_lookup(newcomers, cell);
    if (!passes(base) && c.new &&passes(c.new))
        stand(&c, STANDING_FIXED,
              store_printf(diff->store, "was %s", outcome_words(diff->store, base)));
    else if (!passes(base))
        stand(&c, STANDING_NEVER_PASSED, outcome_words(diff->store, c.new ? c.new : base));
    else if (!c.new &&successor)
        stand(&c, STANDING_INCOMPARABLE,
              store_printf(diff->store,
                           "size, type, parameters or input differ: the new run has %s",
                           successor->id));
    else if (!c.new)
        stand(&c, STANDING_MISSING, "the new run does not have it");
    else if (!passes(c.new))
        judge_stopped(diff, &c);
    else
        judge_passing(diff, &c);
    return c;
}

RunDiff *run_diff_new(const Results *base, const Results *new, GateRules rules,
                      RunRelation relation)
{
    RunDiff *diff = g_new(RunDiff, 1);
    *diff = (RunDiff){base->testbeds->pdata[0],
                      new->testbeds->pdata[0],
                      rules,
                      relation,
                      g_array_new(false, false, sizeof(CaseDiff)),
                      g_ptr_array_new(),
                      store_new()};
    testbed_differences(diff->store, diff->base, diff->new, diff->notes);
    if (diff->base->partial || diff->new->partial)
        run_diff_add_note(diff, "A run was interrupted, so its cases may be incomplete.");

    g_autoptr(GHashTable) newcomers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < diff->new->cases->len; i++) {
        Result *result = diff->new->cases->pdata[i];
        if (g_hash_table_contains(diff->base->by_id, result->id))
            continue;
        g_hash_table_insert(newcomers, cell_of(result), result);
        CaseDiff c = {result->id, NULL, result, STANDING_ADDED, outcome_words(diff->store, result),
                      ""};
        g_array_append_val(diff->cases, c);
    }
    for (unsigned i = 0; i < diff->base->cases->len; i++) {
        CaseDiff c = judge_case(diff, diff->base->cases->pdata[i], newcomers);
        g_array_append_val(diff->cases, c);
    }
    return diff;
}

void run_diff_free(RunDiff *diff)
{
    g_array_unref(diff->cases);
    g_ptr_array_unref(diff->notes);
    store_free(diff->store);
    g_free(diff);
}

void run_diff_add_missing(RunDiff *diff, const char *id)
{
    CaseDiff c = {store_line(diff->store, id), .standing = STANDING_MISSING,
                  .why = "the new build does not have it", .plans = ""};
    g_array_append_val(diff->cases, c);
}

void run_diff_add_note(RunDiff *diff, const char *note)
{
    g_ptr_array_add(diff->notes, (char *)store_line(diff->store, note));
}

size_t run_diff_regressions(const RunDiff *diff)
{
    size_t count = 0;
    for (unsigned i = 0; i < diff->cases->len; i++) {
        const CaseDiff *c = &g_array_index(diff->cases, CaseDiff, i);
        count += standing_regresses(c->standing);
        for (GatePhase phase = 0; phase < PHASE_COUNT; phase++)
            count += phase_regresses(diff, c, phase);
    }
    return count;
}

bool run_diff_compared_any(const RunDiff *diff)
{
    for (unsigned i = 0; i < diff->cases->len; i++)
        if (g_array_index(diff->cases, CaseDiff, i).standing == STANDING_COMPARED)
            return true;
    return false;
}
