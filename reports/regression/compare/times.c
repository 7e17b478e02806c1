// The verdicts on the times of cases that passed in both runs.
#include "reports/regression/compare/model.h"
#include "reports/regression/phases.h"

#include <math.h>

// A few rounds give wide intervals. But on a steady machine, noise has never put all the rounds of
// one run more than 1.45 times above all those of another.
enum { MIN_SEPARATED_ROUNDS = 3 };
#define SEPARATED_RATIO 1.75
// Nor has it moved their mean by more than 2.2 times, however far one round has strayed.
#define MAX_SUSPECT_RATIO 2.5
// The median change of fewer cases says more about them than about the machine.
enum { MIN_SHIFT_CASES = 5 };

double case_ms(const CaseDiff *c, const Result *side, Phase phase)
{
    return c->on_all_cores && phase == PHASE_DISPATCH ? NAN : result_phase_ms(side, phase);
}

static bool is_on_cpu(const CaseDiff *c)
{
    return c->base->key.backend == BACKEND_CPU;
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
    Summary log_ratio =
        summary_trimmed_difference((double *)base->data, base->len, (double *)new->data, new->len);
    // All the rounds of a run share its clock's ticks and its machine's speed.
    log_ratio.bias = log(short_time_factor(case_ms(c, c->base, phase))) +
                     fabs(log(is_on_cpu(c) ? diff->gpu_shift : diff->cpu_shift));
    return change_judge(log_ratio, alpha, threshold);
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

// The median of new over base in the CPU's dispatches or the GPU's; 1 if there are too few.
static double typical_shift(const RunDiff *diff, bool on_cpu)
{
    g_autoptr(GArray) ratios = g_array_new(false, false, sizeof(double));
    for (EACH(const CaseDiff, c, diff->cases)) {
        if (c->kind != DIFF_COMPARED || is_on_cpu(c) != on_cpu)
            continue;
        double ratio = case_ms(c, c->new, PHASE_DISPATCH) / case_ms(c, c->base, PHASE_DISPATCH);
        if (isnormal(ratio))
            g_array_append_val(ratios, ratio);
    }
    return ratios->len < MIN_SHIFT_CASES ? 1 : median_of((double *)ratios->data, ratios->len);
}

static void measure_noise(RunDiff *diff)
{
    diff->suspect_ratio =
        fmax(SUSPECT_RATIO, fmax(widest_spread(diff->base), widest_spread(diff->new)));
    diff->cpu_shift = typical_shift(diff, true);
    diff->gpu_shift = typical_shift(diff, false);
    if (fabs(diff->cpu_shift - 1) > diff->rules.threshold)
        run_diff_add_note(
            diff, arena_printf(diff->arena,
                               "The CPU baselines' times changed by %s, so the machine's speed may "
                               "have too. Any GPU case's interval is wider by as much.",
                               text_change(diff->cpu_shift).text));
}

void judge_times(RunDiff *diff)
{
    if (diff->relation == RUNS_APART)
        measure_noise(diff);
    for (EACH(CaseDiff, c, diff->cases))
        for (Phase phase = 0; c->kind == DIFF_COMPARED && phase < MAIN_PHASE_COUNT; phase++)
            c->changes[phase] = judge_phase(diff, c, phase);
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
