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

static bool is_faster(const Result *result, const Result *rival)
{
    return result_is_timed(result) &&
           (!result_is_timed(rival) || dispatch_ms(result).median < dispatch_ms(rival).median);
}

const Result *size_group_best(SizeGroup group, BackendId backend)
{
    const Result *best = NULL;
    for (size_t i = 0; i < group.count; i++) {
        const Result *result = group.cases[i];
        if (result->key.backend == backend &&
            (!best || is_faster(result, best) ||
             (!result_is_timed(best) && status_is_failure(result->outcome.status))))
            best = result;
    }
    return best;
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

static Winners winners_of(const Result *const *best, unsigned among)
{
    Winners winners = {0};
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        if (among >> backend & 1 && is_faster(best[backend], winners.winner))
            winners.winner = best[backend];
    for (BackendId backend = 0; backend < BACKEND_COUNT && winners.winner; backend++) {
        winners.tied[backend] =
            among >> backend & 1 && result_is_timed(best[backend]) &&
            !estimate_clearly_below(dispatch_ms(winners.winner), dispatch_ms(best[backend]));
    }
    return winners;
}

static Ranking ranking_at(const ProblemGroup *problem, uint64_t n)
{
    Ranking ranking = {.problem = problem, .group = problem_at_size(problem, n)};
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        ranking.best[backend] = size_group_best(ranking.group, backend);
    ranking.overall = winners_of(ranking.best, ON_GPU);
    ranking.without_compute = winners_of(ranking.best, ON_GPU & ~ON_COMPUTE);
    ranking.with_compute = winners_of(ranking.best, ON_COMPUTE).winner;
    return ranking;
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
    Verdict verdict = {.usual = ranking_at(usual, best_covered_size(usual))};
    for (EACH(const ProblemGroup, other, distributions)) {
        if (other == usual || !verdict.usual.overall.winner)
            continue;
        uint64_t n = best_covered_size(other);
        Verdict candidate = {.usual = verdict.usual,
                             .worst = ranking_at(other, n),
                             .usual_beside_worst = ranking_at(usual, n)};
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
