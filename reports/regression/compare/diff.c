#include "reports/regression/compare/model.h"
#include "reports/regression/phases.h"

#include <math.h>

// A few rounds give wide intervals. But on a steady machine, noise has never put all the rounds of
// one run more than 1.45 times above all those of another.
enum { MIN_SEPARATED_ROUNDS = 3 };
#define SEPARATED_RATIO 1.75
// Nor has it moved their mean by more than 2.2 times, however far one round has strayed.
#define MAX_SUSPECT_RATIO 2.5

const char *const DIFF_KIND_NAMES[] = {
    [DIFF_COMPARED] = "compared", [DIFF_INCOMPARABLE] = "incomparable", [DIFF_BROKEN] = "broken",
    [DIFF_MISSING] = "missing",   [DIFF_TOO_SLOW] = "slower",           [DIFF_FIXED] = "fixed",
    [DIFF_ADDED] = "added",       [DIFF_NEVER_PASSED] = "never passed",
};

double case_ms(const CaseDiff *c, const Result *side, Phase phase)
{
    return c->on_all_cores && phase == PHASE_DISPATCH ? NAN : result_phase_ms(side, phase);
}

static Change test_phase(const RunDiff *diff, const CaseDiff *c, Phase phase)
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

// The fastest round of `slow` over the slowest of `fast`; NaN if either has too few.
static double separation(const Result *slow, const Result *fast, Phase phase)
{
    g_autoptr(GArray) above = timing_log_times(&slow->timing, phase);
    g_autoptr(GArray) below = timing_log_times(&fast->timing, phase);
    if (MIN(above->len, below->len) < MIN_SEPARATED_ROUNDS)
        return NAN;
    g_array_sort(above, compare_doubles);
    g_array_sort(below, compare_doubles);
    return exp(g_array_index(above, double, 0) - g_array_index(below, double, below->len - 1));
}

static bool is_separated(const RunDiff *diff, const Result *slow, const Result *fast, Phase phase,
                         double factor)
{
    return diff->relation == RUNS_APART &&
           ratio_exceeds(separation(slow, fast, phase), result_phase_ms(fast, phase), factor,
                         diff->rules.threshold);
}

bool phase_is_suspect(const RunDiff *diff, const CaseDiff *c, Phase phase)
{
    Change change = c->changes[phase];
    double bar = change.count < MIN_SEPARATED_ROUNDS ? diff->suspect_ratio
                                                     : fmin(diff->suspect_ratio, MAX_SUSPECT_RATIO);
    return gate_holds(diff->rules, phase) && change.count > 0 &&
           change.verdict == VERDICT_UNDECIDED &&
           (ratio_exceeds(change.ratio, case_ms(c, c->base, phase), bar, diff->rules.threshold) ||
            is_separated(diff, c->new, c->base, phase, SUSPECT_RATIO));
}

static Change judge_phase(const RunDiff *diff, const CaseDiff *c, Phase phase)
{
    Change change = test_phase(diff, c, phase);
    // Setup has one sample a process, to which the scheduler alone can add milliseconds.
    enum { MIN_STEADY_SETUP_MS = 40 };
    double base_ms = case_ms(c, c->base, phase);
    double new_ms = case_ms(c, c->new, phase);
    if (change.verdict != VERDICT_UNDECIDED ||
        (phase == PHASE_SETUP && fmax(base_ms, new_ms) < MIN_STEADY_SETUP_MS))
        return change;
    if (is_separated(diff, c->new, c->base, phase, SEPARATED_RATIO))
        change.verdict = VERDICT_SLOWER;
    else if (is_separated(diff, c->base, c->new, phase, SEPARATED_RATIO))
        change.verdict = VERDICT_FASTER;
    return change_beyond_noise(change, base_ms, new_ms, diff->rules.threshold);
}

static bool passes(const Result *result)
{
    return status_is_accepted(result->outcome.status) || result->gate == GATE_KNOWN_FLAKE;
}

static CaseDiff *add_case(const RunDiff *diff, const char *id, const Result *base,
                          const Result *new)
{
    CaseDiff *c = arena_alloc(diff->arena, 1, sizeof *c);
    *c = (CaseDiff){.id = id, .base = base, .new = new, .plans = ""};
    g_ptr_array_add(diff->cases, c);
    return c;
}

static void set_kind(CaseDiff *c, DiffKind kind, const char *why)
{
    c->kind = kind;
    c->why = why;
}

static const char *outcome_words(Arena *arena, const Result *result)
{
    return arena_printf(arena, "%s%s%s", STATUS_NAMES[result->outcome.status],
                        *result->outcome.reason ? ": " : "", result->outcome.reason);
}

// Interleaved runs share a machine, and a change of device is then what the user asked about.
static const char *other_machine(const RunDiff *diff, const CaseDiff *c)
{
    return diff->relation == RUNS_APART ? machine_difference(diff->arena, c->base, c->new) : "";
}

static void judge_stopped(const RunDiff *diff, CaseDiff *c)
{
    const char *machine = other_machine(diff, c);
    const char *outcome = outcome_words(diff->arena, c->new);
    double base_ms = result_phase_ms(c->base, PHASE_DISPATCH);
    if (!result_ran(c->new) && *machine)
        set_kind(c, DIFF_INCOMPARABLE, machine);
    else if (c->new->outcome.status != STATUS_SKIPPED)
        set_kind(c, DIFF_BROKEN, outcome);
    else if (skip_shows_slowdown(c->new->outcome.predicted_ms, base_ms, diff->rules.threshold))
        set_kind(
            c, DIFF_TOO_SLOW,
            arena_printf(diff->arena, "took %s, and is now %s", text_ms(base_ms).text, outcome));
    else
        set_kind(c, DIFF_INCOMPARABLE, outcome);
}

// A failure is old only if the base is known to have had one. An error may just mean that the base
// build does not know the case.
static bool fails_anew(const Result *base, const Result *new)
{
    return new != NULL &&status_is_failure(new->outcome.status) && result_fails(new) &&
           (!base || !result_ran(base) ||
            (base->outcome.status == STATUS_ERROR && new->outcome.status != STATUS_ERROR));
}

static void judge_without_base(const RunDiff *diff, CaseDiff *c)
{
    if (fails_anew(c->base, c->new))
        set_kind(c, DIFF_BROKEN, outcome_words(diff->arena, c->new));
    else if (!c->base)
        set_kind(c, DIFF_ADDED, outcome_words(diff->arena, c->new));
    else if (!c->new || !passes(c->new))
        set_kind(c, DIFF_NEVER_PASSED, outcome_words(diff->arena, c->new ? c->new : c->base));
    else
        set_kind(c, c->base->outcome.status == STATUS_SKIPPED ? DIFF_INCOMPARABLE : DIFF_FIXED,
                 arena_printf(diff->arena, "was %s", outcome_words(diff->arena, c->base)));
}

static void judge_passing(const RunDiff *diff, CaseDiff *c)
{
    const char *difference = other_machine(diff, c);
    if (!*difference)
        difference = problem_difference(diff->arena, c->base, c->new);
    set_kind(c, *difference ? DIFF_INCOMPARABLE : DIFF_COMPARED, difference);
    if (c->kind != DIFF_COMPARED)
        return;
    c->plans = plan_difference(diff->arena, c->base, c->new);
    for (Phase phase = 0; phase < MAIN_PHASE_COUNT; phase++)
        c->changes[phase] = judge_phase(diff, c, phase);
}

// Among hundreds of cases, some will differ by as much as the processes of one case do.
static double widest_spread(const Testbed *testbed)
{
    double widest = 1;
    for (EACH(const Result, result, testbed->cases)) {
        Estimate ms = result->timing.ms[PHASE_DISPATCH];
        if (result->timing.round_count > 1 && ratio_exceeds(ms.hi / ms.lo, ms.lo, widest, 0))
            widest = ms.hi / ms.lo;
    }
    return widest;
}

static char *cell_of(const Result *result)
{
    return g_strjoin("/", result->key.workload, result->key.op, backend_names[result->key.backend],
                     result->key.variant, NULL);
}

// `added_cases` has, for each cell, a case that only the new run has. A case that gave way to one
// of those was run with other parameters, and has not gone missing.
static void judge_case(const RunDiff *diff, const Result *base, GHashTable *added_cases)
{
    CaseDiff *c =
        add_case(diff, base->key.id, base, g_hash_table_lookup(diff->new->by_id, base->key.id));
    g_autofree char *cell = cell_of(base);
    const Result *successor = g_hash_table_lookup(added_cases, cell);
    if (!passes(base))
        judge_without_base(diff, c);
    else if (successor && !c->new)
        set_kind(c, DIFF_INCOMPARABLE,
                 arena_printf(diff->arena,
                              "size, type, parameters or input differ: the new run has %s",
                              successor->key.id));
    else if (!c->new)
        set_kind(c, DIFF_MISSING, "the new run does not have it");
    else if (!passes(c->new))
        judge_stopped(diff, c);
    else
        judge_passing(diff, c);
}

RunDiff *run_diff_new(const Results *base, const Results *new, GateRules rules,
                      RunRelation relation)
{
    Arena *arena = arena_new();
    RunDiff *diff = arena_alloc(arena, 1, sizeof *diff);
    *diff = (RunDiff){.base = base->testbeds->pdata[0],
                      .new = new->testbeds->pdata[0],
                      .rules = rules,
                      .relation = relation,
                      .suspect_ratio = SUSPECT_RATIO,
                      .cases = arena_list(arena),
                      .notes = arena_list(arena),
                      .arena = arena};
    if (relation == RUNS_APART)
        diff->suspect_ratio =
            fmax(SUSPECT_RATIO, fmax(widest_spread(diff->base), widest_spread(diff->new)));
    testbed_differences(diff->arena, diff->base, diff->new, diff->notes);
    if (diff->base->partial || diff->new->partial)
        run_diff_add_note(diff, "A run was interrupted, so its cases may be incomplete.");

    g_autoptr(GHashTable) added_cases =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (EACH(Result, result, diff->new->cases)) {
        if (g_hash_table_contains(diff->base->by_id, result->key.id))
            continue;
        g_hash_table_insert(added_cases, cell_of(result), result);
        judge_without_base(diff, add_case(diff, result->key.id, NULL, result));
    }
    for (EACH(const Result, result, diff->base->cases))
        judge_case(diff, result, added_cases);
    return diff;
}

void run_diff_free(RunDiff *diff)
{
    arena_free(diff->arena);
}

void run_diff_add_missing(RunDiff *diff, const char *id)
{
    set_kind(add_case(diff, arena_line(diff->arena, id), NULL, NULL), DIFF_MISSING,
             "the new build does not have it");
}

void run_diff_add_note(RunDiff *diff, const char *note)
{
    g_ptr_array_add(diff->notes, (char *)arena_line(diff->arena, note));
}

void run_diff_add_failure(RunDiff *diff, const char *note)
{
    run_diff_add_note(diff, note);
    diff->failures++;
}

// Having fewer threads looks like a gain on one core, so a gain stands only if all cores share it.
static void judge_on_all_cores(const RunDiff *diff, CaseDiff *c, const GArray *pairs)
{
    Change one = c->changes[PHASE_DISPATCH];
    double threshold = all_cores_threshold(diff->rules);
    Change all =
        pairs_judge((Pair *)pairs->data, pairs->len,
                    gate_alpha(diff->rules, PHASE_DISPATCH, diff->base->cases->len), threshold);
    bool loses =
        all.verdict == VERDICT_SLOWER ||
        ratio_exceeds(all.ratio, case_ms(c, c->base, PHASE_DISPATCH), SUSPECT_RATIO, threshold);
    bool denies_gain = one.verdict == VERDICT_FASTER && all.ratio >= 1;
    if (one.verdict == VERDICT_SLOWER || !(loses || denies_gain))
        return;
    all.verdict = all.verdict == VERDICT_SLOWER ? VERDICT_SLOWER : VERDICT_UNDECIDED;
    c->changes[PHASE_DISPATCH] = all;
    c->on_all_cores = true;
    c->why = arena_printf(diff->arena, "dispatch is %s on all cores, though %s on one",
                          text_change(all.ratio).text, text_change(one.ratio).text);
}

void run_diff_add_all_cores(RunDiff *diff, GHashTable *by_id)
{
    for (EACH(CaseDiff, c, diff->cases)) {
        const GArray *pairs = g_hash_table_lookup(by_id, c->id);
        if (pairs && c->kind == DIFF_COMPARED)
            judge_on_all_cores(diff, c, pairs);
    }
}
