// Matches the cases of two runs, and says how each stands.
#include "reports/regression/compare/model.h"
#include "reports/regression/phases.h"

const char *const DIFF_KIND_NAMES[] = {
    [DIFF_COMPARED] = "compared", [DIFF_INCOMPARABLE] = "incomparable", [DIFF_BROKEN] = "broken",
    [DIFF_MISSING] = "missing",   [DIFF_TOO_SLOW] = "slower",           [DIFF_FIXED] = "fixed",
    [DIFF_ADDED] = "added",       [DIFF_NEVER_PASSED] = "never passed",
};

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
    if (c->kind == DIFF_COMPARED)
        c->plans = plan_difference(diff->arena, c->base, c->new);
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
                      .cpu_shift = 1,
                      .gpu_shift = 1,
                      .cases = arena_list(arena),
                      .notes = arena_list(arena),
                      .arena = arena};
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
    judge_times(diff);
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
