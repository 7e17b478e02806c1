#include "reports/analysis/ranking.h"

#include <math.h>

bool problem_next_size(const ProblemGroup *problem, SizeGroup *group)
{
    const Result *const *all = (const Result *const *)problem->cases->pdata;
    const Result *const *end = all + problem->cases->len;
    *group = (SizeGroup){.cases = group->cases ? group->cases + group->count : all};
    if (group->cases == end)
        return false;
    group->n = group->cases[0]->key.n;
    while (group->cases + group->count < end && group->cases[group->count]->key.n == group->n)
        group->count++;
    return true;
}

SizeGroup problem_at_size(const ProblemGroup *problem, uint64_t n)
{
    const Result *const *all = (const Result *const *)problem->cases->pdata;
    size_t smaller = 0;
    for (size_t end = problem->cases->len; smaller < end;) {
        size_t middle = (smaller + end) / 2;
        if (all[middle]->key.n < n)
            smaller = middle + 1;
        else
            end = middle;
    }
    SizeGroup group = {.cases = all, .count = smaller};
    return problem_next_size(problem, &group) && group.n == n ? group : (SizeGroup){.n = n};
}

static bool has_cost(const Result *result, Situation situation)
{
    return result_is_timed(result) && cost_ms(result, situation) > 0;
}

// `tuned` gives way only to a variant that is faster, or after too few rounds looks so.
static bool replaces(const Result *result, const Result *best, Situation situation)
{
    double ratio = cost_ratio(result, best, situation);
    if (!(ratio < 1) || !g_str_equal(best->key.variant, "tuned"))
        return ratio < 1;
    Change change = compare_costs(result, best, situation);
    return change.count < MIN_ROUNDS ? ratio < 1 / SHARED_CORES_RATIO
                                     : change.verdict == VERDICT_FASTER;
}

static const Result *cheapest_with_rounds(SizeGroup group, BackendId backend, Situation situation,
                                          size_t min_rounds)
{
    const Result *best = size_group_variant(group, backend, "tuned");
    for (size_t i = 0; i < group.count; i++) {
        const Result *result = group.cases[i];
        if (result->key.backend != backend || result == best ||
            result->timing.round_count < min_rounds)
            continue;
        if (has_cost(best, situation)) {
            best = replaces(result, best, situation) ? result : best;
        } else if (!best || has_cost(result, situation) ||
                   (!result_is_timed(best) && status_is_failure(result->outcome.status))) {
            best = result;
        }
    }
    return best;
}

const Result *size_group_best(SizeGroup group, BackendId backend)
{
    return cheapest_with_rounds(group, backend, SITUATION_RESIDENT, 0);
}

// The fastest dispatch need not have the cheapest start. But a variant that was not timed again
// could support no verdict.
const Result *size_group_cheapest(SizeGroup group, BackendId backend, Situation situation)
{
    const Result *best = size_group_best(group, backend);
    if (situation == SITUATION_RESIDENT || !result_is_timed(best))
        return best;
    return cheapest_with_rounds(group, backend, situation,
                                MIN(best->timing.round_count, MIN_ROUNDS));
}

const Result *size_group_variant(SizeGroup group, BackendId backend, const char *variant)
{
    for (size_t i = 0; i < group.count; i++) {
        if (group.cases[i]->key.backend == backend &&
            g_str_equal(group.cases[i]->key.variant, variant))
            return group.cases[i];
    }
    return NULL;
}

static bool any_verdict(const Ranking *ranking, BackendId a, unsigned against,
                        ChangeVerdict verdict)
{
    for (BackendId b = 0; b < BACKEND_COUNT; b++)
        if (against >> b & 1 && ranking->pairs[a][b].count > 0 &&
            ranking->pairs[a][b].verdict == verdict)
            return true;
    return false;
}

static Winners winners_of(const Ranking *ranking, unsigned among)
{
    Winners winners = {0};
    double least = INFINITY;
    for (BackendId id = 0; id < BACKEND_COUNT; id++) {
        double cost = cost_ms(ranking->best[id], ranking->situation);
        if (!(among >> id & 1 && cost > 0) || any_verdict(ranking, id, among, VERDICT_SLOWER))
            continue;
        winners.is_open |= any_verdict(ranking, id, winners.unbeaten, VERDICT_UNDECIDED);
        winners.unbeaten |= 1U << id;
        winners.winner = cost < least ? ranking->best[id] : winners.winner;
        least = fmin(least, cost);
    }
    return winners;
}

static Change reversed(Change change)
{
    static const ChangeVerdict opposite[] = {[VERDICT_SAME] = VERDICT_SAME,
                                             [VERDICT_SLOWER] = VERDICT_FASTER,
                                             [VERDICT_FASTER] = VERDICT_SLOWER};
    return (Change){.verdict = opposite[change.verdict],
                    .ratio = 1 / change.ratio,
                    .lo = 1 / change.hi,
                    .hi = 1 / change.lo,
                    .count = change.count};
}

Ranking ranking_at(const ProblemGroup *problem, uint64_t n, Situation situation)
{
    Ranking ranking = {
        .problem = problem, .group = problem_at_size(problem, n), .situation = situation};
    const Result **best = ranking.best;
    for (BackendId b = 0; b < BACKEND_COUNT; b++) {
        best[b] = size_group_cheapest(ranking.group, b, situation);
        for (BackendId a = 0; a < b; a++) {
            if (has_cost(best[a], situation) && has_cost(best[b], situation)) {
                ranking.pairs[a][b] = compare_costs(best[a], best[b], situation);
                ranking.pairs[b][a] = reversed(ranking.pairs[a][b]);
            }
        }
    }
    ranking.overall = winners_of(&ranking, ON_GPU);
    ranking.without_compute = winners_of(&ranking, ON_GPU & ~ON_COMPUTE);
    return ranking;
}

GPtrArray *ranking_cases(const Ranking *ranking, unsigned backends)
{
    GPtrArray *cases = g_ptr_array_new();
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        if (backends >> backend & 1)
            g_ptr_array_add(cases, (void *)ranking->best[backend]);
    return cases;
}

Change cpu_against_gpu(const Ranking *ranking)
{
    if (!ranking->overall.winner)
        return (Change){0};
    Change change = ranking->pairs[BACKEND_CPU][ranking->overall.winner->key.backend];
    if (any_verdict(ranking, BACKEND_CPU, ON_GPU, VERDICT_SLOWER))
        change.verdict = VERDICT_SLOWER;
    else if (any_verdict(ranking, BACKEND_CPU, ranking->overall.unbeaten, VERDICT_UNDECIDED))
        change.verdict = VERDICT_UNDECIDED;
    return change;
}

static uint64_t best_covered_size(const ProblemGroup *problem)
{
    uint64_t n = 0;
    int best_coverage = 0;
    for (SizeGroup group = {0}; problem_next_size(problem, &group);) {
        int coverage = 0;
        for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
            if (result_is_timed(size_group_best(group, backend)))
                coverage += backend == BACKEND_CPU ? 1 : 2;
        if (coverage >= best_coverage) {
            best_coverage = coverage;
            n = group.n;
        }
    }
    return n;
}

// Prefers the distribution with the most timings, and then the uniform one.
static size_t usual_score(const ProblemGroup *problem)
{
    size_t timed = 0;
    for (EACH(const Result, result, problem->cases))
        timed += result_is_timed(result);
    return 2 * timed + g_str_equal(problem_first_case(problem)->dist, "uniform");
}

// Infinite where the winner gave no timing, and 0 where nothing can be said.
static double winner_slowdown(const Verdict *verdict)
{
    BackendId backend = verdict->usual.overall.winner->key.backend;
    const Result *worst = verdict->worst.best[backend];
    const Result *usual = verdict->usual_beside_worst.best[backend];
    if (worst && !result_is_timed(worst))
        return INFINITY;
    return worst && result_is_timed(usual) ? dispatch_ms(worst).median / dispatch_ms(usual).median
                                           : 0;
}

static Verdict verdict_over(const GPtrArray *distributions)
{
    const ProblemGroup *usual = distributions->pdata[0];
    for (EACH(const ProblemGroup, problem, distributions))
        if (usual_score(problem) > usual_score(usual))
            usual = problem;
    Verdict verdict = {.usual = ranking_at(usual, best_covered_size(usual), SITUATION_RESIDENT)};
    for (EACH(const ProblemGroup, other, distributions)) {
        if (other == usual || !verdict.usual.overall.winner)
            continue;
        uint64_t n = best_covered_size(other);
        Verdict candidate = {.usual = verdict.usual,
                             .worst = ranking_at(other, n, SITUATION_RESIDENT),
                             .usual_beside_worst = ranking_at(usual, n, SITUATION_RESIDENT)};
        if (!verdict.worst.problem || winner_slowdown(&candidate) > winner_slowdown(&verdict))
            verdict = candidate;
    }
    return verdict;
}

static char *key_without_distribution(const void *item)
{
    const ProblemGroup *problem = item;
    if (problem_is_transfer(problem))
        return NULL;
    const Result *first = problem_first_case(problem);
    if (!*first->dist || *first->files)
        return g_strdup(problem->label);
    return g_strjoin("/", first->key.workload, first->key.op, first->key.type, first->parameters,
                     NULL);
}

GPtrArray *testbed_verdicts(const Testbed *testbed)
{
    GPtrArray *verdicts = g_ptr_array_new_with_free_func(g_free);
    // The timings of a check are too rough to rank by.
    if (testbed->is_check)
        return verdicts;
    g_autoptr(GPtrArray) groups = group_by(testbed->problems, key_without_distribution);
    for (EACH(const GPtrArray, group, groups)) {
        Verdict verdict = verdict_over(group);
        g_ptr_array_add(verdicts, g_memdup2(&verdict, sizeof verdict));
    }
    return verdicts;
}
