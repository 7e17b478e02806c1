#include "reports/ranking.h"

#include <math.h>

bool family_next_heat(const Family *family, Heat *heat)
{
    const Result *const *all = (const Result *const *)family->cases->pdata;
    const Result *const *end = all + family->cases->len;
    *heat = (Heat){.cases = heat->cases ? heat->cases + heat->count : all};
    if (heat->cases == end)
        return false;
    heat->n = heat->cases[0]->n;
    while (heat->cases + heat->count < end && heat->cases[heat->count]->n == heat->n)
        heat->count++;
    return true;
}

Heat family_heat(const Family *family, uint64_t n)
{
    const Result *const *all = (const Result *const *)family->cases->pdata;
    size_t smaller = 0;
    for (size_t end = family->cases->len; smaller < end;) {
        size_t middle = (smaller + end) / 2;
        if (all[middle]->n < n)
            smaller = middle + 1;
        else
            end = middle;
    }
    Heat heat = {.cases = all, .count = smaller};
    return family_next_heat(family, &heat) && heat.n == n ? heat : (Heat){.n = n};
}

static bool is_faster(const Result *result, const Result *rival)
{
    return result_is_timed(result) &&
           (!result_is_timed(rival) || dispatch_ms(result).median < dispatch_ms(rival).median);
}

const Result *heat_best(Heat heat, Technique technique)
{
    const Result *best = NULL;
    for (size_t i = 0; i < heat.count; i++) {
        const Result *result = heat.cases[i];
        if (result->technique == technique &&
            (!best || is_faster(result, best) ||
             (!result_is_timed(best) && status_is_failure(result->status))))
            best = result;
    }
    return best;
}

const Result *heat_variant(Heat heat, Technique technique, const char *variant)
{
    for (size_t i = 0; i < heat.count; i++) {
        if (heat.cases[i]->technique == technique && g_str_equal(heat.cases[i]->variant, variant))
            return heat.cases[i];
    }
    return NULL;
}

static Podium podium_of(const Result *const *best, Technique first, Technique last)
{
    Podium podium = {0};
    for (Technique technique = first; technique <= last; technique++) {
        if (is_faster(best[technique], podium.winner))
            podium.winner = best[technique];
    }
    for (Technique technique = first; technique <= last && podium.winner; technique++) {
        podium.tied[technique] =
            result_is_timed(best[technique]) &&
            !estimate_clearly_below(dispatch_ms(podium.winner), dispatch_ms(best[technique]));
    }
    return podium;
}

Standing standing_at(const Family *family, uint64_t n)
{
    Standing standing = {.family = family, .heat = family_heat(family, n)};
    for (Technique technique = 0; technique < TECHNIQUE_COUNT; technique++)
        standing.best[technique] = heat_best(standing.heat, technique);
    standing.overall = podium_of(standing.best, TECHNIQUE_FRAGMENT, TECHNIQUE_GLES_COMPUTE);
    standing.without_compute = podium_of(standing.best, TECHNIQUE_FRAGMENT, TECHNIQUE_SCATTER);
    standing.with_compute =
        podium_of(standing.best, TECHNIQUE_VULKAN, TECHNIQUE_GLES_COMPUTE).winner;
    return standing;
}

static uint64_t fullest_size(const Family *family)
{
    uint64_t n = 0;
    int fullest = 0;
    for (Heat heat = {0}; family_next_heat(family, &heat);) {
        int fullness = 0;
        for (Technique technique = 0; technique < TECHNIQUE_COUNT; technique++) {
            if (result_is_timed(heat_best(heat, technique)))
                fullness += technique == TECHNIQUE_CPU ? 1 : 2;
        }
        if (fullness >= fullest) {
            fullest = fullness;
            n = heat.n;
        }
    }
    return n;
}

// Prefers the distribution with the most timings, and then the uniform one.
static size_t claim_to_be_usual(const Family *family)
{
    size_t timed = 0;
    for (unsigned i = 0; i < family->cases->len; i++)
        timed += result_is_timed(family->cases->pdata[i]);
    return 2 * timed + g_str_equal(family_first(family)->dist, "uniform");
}

// Infinite where the winner gave no timing, and 0 where nothing can be said.
static double harm_to_winner(const Verdict *verdict)
{
    Technique technique = verdict->usual.overall.winner->technique;
    const Result *worst = verdict->worst.best[technique];
    const Result *usual = verdict->usual_beside_worst.best[technique];
    if (worst && !result_is_timed(worst))
        return INFINITY;
    return worst && result_is_timed(usual) ? dispatch_ms(worst).median / dispatch_ms(usual).median
                                           : 0;
}

static Verdict verdict_over(const GPtrArray *distributions)
{
    const Family *usual = distributions->pdata[0];
    for (unsigned i = 1; i < distributions->len; i++) {
        if (claim_to_be_usual(distributions->pdata[i]) > claim_to_be_usual(usual))
            usual = distributions->pdata[i];
    }
    Verdict verdict = {.usual = standing_at(usual, fullest_size(usual))};
    for (unsigned i = 0; i < distributions->len && verdict.usual.overall.winner; i++) {
        const Family *other = distributions->pdata[i];
        if (other == usual)
            continue;
        uint64_t n = fullest_size(other);
        Verdict candidate = {verdict.usual, standing_at(other, n), standing_at(usual, n)};
        if (!verdict.worst.family || harm_to_winner(&candidate) > harm_to_winner(&verdict))
            verdict = candidate;
    }
    return verdict;
}

static char *problem_but_distribution(const Family *family)
{
    const Result *first = family_first(family);
    if (!*first->dist || *first->files)
        return g_strdup(family->label);
    return g_strjoin("/", first->workload, first->op, first->type, first->parameters, NULL);
}

GArray *testbed_verdicts(const Testbed *testbed)
{
    GArray *verdicts = g_array_new(false, false, sizeof(Verdict));
    // The timings of a check are too rough to rank by.
    if (testbed->is_check)
        return verdicts;
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_problem = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < testbed->families->len; i++) {
        if (family_compares_transfers(testbed->families->pdata[i]))
            continue;
        g_autofree char *problem = problem_but_distribution(testbed->families->pdata[i]);
        GPtrArray *group = g_hash_table_lookup(by_problem, problem);
        if (!group) {
            group = g_ptr_array_new();
            g_ptr_array_add(groups, group);
            g_hash_table_insert(by_problem, g_steal_pointer(&problem), group);
        }
        g_ptr_array_add(group, testbed->families->pdata[i]);
    }
    for (unsigned i = 0; i < groups->len; i++) {
        Verdict verdict = verdict_over(groups->pdata[i]);
        g_array_append_val(verdicts, verdict);
    }
    return verdicts;
}
