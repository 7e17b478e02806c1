#include "reports/stats/pairs.h"

#include "reports/stats/median.h"

#include <glib.h>
#include <math.h>

static const size_t LOOKS[] = {6, 9, 13, 18, 25, 35, 50, 70, 100, 150};

// The last look, when time has run out, has the most evidence and so gets the most to spend.
#define LAST_LOOK_SHARE 0.5
#define SPREAD_OF_QUIET_PAIRS 0.01

typedef struct {
    double log_product, log_ratio;
} Turn;

// Disturbances only add time, so the quicker half of the turns is kept. Ranking them by the
// product of the two times favours neither side, whatever the true ratio.
Pair pair_from_turns(const double *base, const double *new, size_t turns)
{
    g_autoptr(GArray) ranked = g_array_new(false, false, sizeof(Turn));
    for (size_t i = 0; i < turns; i++) {
        Turn turn = {.log_product = log(new[i] * base[i]), .log_ratio = log(new[i] / base[i])};
        if (isfinite(turn.log_ratio))
            g_array_append_val(ranked, turn);
    }
    g_array_sort(ranked, compare_doubles);
    size_t kept = MAX((ranked->len + 1) / 2, MIN(ranked->len, 2));
    g_autofree double *log_ratios = g_new(double, kept);
    for (size_t i = 0; i < kept; i++)
        log_ratios[i] = g_array_index(ranked, Turn, i).log_ratio;
    Summary summary = summary_trimmed(log_ratios, NULL, kept);
    return (Pair){.log_ratio = summary.centre, .error = summary.error};
}

// A pair that was disturbed counts for less. Weighing by the inverse error, and not by its square,
// keeps a few pairs that were steady by luck from deciding alone.
Summary pairs_summary(const Pair *pairs, size_t count)
{
    g_autofree double *log_ratios = g_new(double, count);
    g_autofree double *weights = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        log_ratios[i] = pairs[i].log_ratio;
        weights[i] =
            1 / combine_errors(SPREAD_OF_QUIET_PAIRS, isnan(pairs[i].error) ? 0 : pairs[i].error);
    }
    return summary_trimmed(log_ratios, weights, count);
}

Change pairs_look(const Pair *pairs, size_t count, double alpha, double threshold)
{
    size_t looks = G_N_ELEMENTS(LOOKS);
    for (size_t i = 0; i < looks; i++)
        if (LOOKS[i] == count)
            return change_test(pairs_summary(pairs, count),
                               alpha * (1 - LAST_LOOK_SHARE) / (double)looks, threshold);
    return (Change){.verdict = VERDICT_UNDECIDED};
}

Change pairs_judge(const Pair *pairs, size_t count, double alpha, double threshold)
{
    for (size_t seen = 1; seen <= count; seen++) {
        Change change = pairs_look(pairs, seen, alpha, threshold);
        if (change.verdict != VERDICT_UNDECIDED)
            return change;
    }
    return change_judge(pairs_summary(pairs, count), alpha * LAST_LOOK_SHARE, threshold);
}
