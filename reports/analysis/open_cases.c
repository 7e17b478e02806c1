#include "reports/analysis/open_cases.h"

#include "reports/analysis/ranking.h"

// A variant that looks this much slower than its backend's best is not timed again.
#define HOPELESS_RATIO 1.25

// `tuned` is what `compare` and `history` follow, and transfer paths are ranked among themselves.
static bool can_win(const Result *result, const Ranking *ranking)
{
    return g_str_equal(result->key.variant, "tuned") || problem_is_transfer(ranking->problem) ||
           cost_ratio(result, ranking->best[result->key.backend], SITUATION_RESIDENT) <
               HOPELESS_RATIO;
}

static void add_open_cases(GHashTable *open, const Ranking *ranking)
{
    for (size_t i = 0; i < ranking->group.count; i++) {
        const Result *result = ranking->group.cases[i];
        if (result_is_timed(result) && result->timing.round_count < MIN_ROUNDS &&
            can_win(result, ranking))
            g_hash_table_add(open, (Result *)result);
    }
    for (BackendId a = 0; a < BACKEND_COUNT && !problem_is_transfer(ranking->problem); a++)
        for (BackendId b = 0; b < BACKEND_COUNT; b++)
            if (ranking->pairs[a][b].count > 0 &&
                ranking->pairs[a][b].verdict == VERDICT_UNDECIDED &&
                more_rounds_may_settle(ranking->best[a], ranking->best[b], SITUATION_RESIDENT))
                g_hash_table_add(open, (Result *)ranking->best[a]);
}

GHashTable *testbed_open_cases(const Testbed *testbed)
{
    GHashTable *open = g_hash_table_new(NULL, NULL);
    for (EACH(const ProblemGroup, problem, testbed->problems)) {
        for (SizeGroup group = {0}; problem_next_size(problem, &group);) {
            Ranking ranking = ranking_at(problem, group.n, SITUATION_RESIDENT);
            add_open_cases(open, &ranking);
        }
    }
    return open;
}
