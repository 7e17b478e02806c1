#include "reports/regression/pairs.h"

#include <glib.h>
#include <math.h>

static const size_t LOOKS[] = {6, 9, 13, 18, 25, 35, 50, 70, 100, 150};

// The last look, when time has run out, has the most evidence and so gets the most to spend.
#define LAST_LOOK_SHARE 0.5

Pair pair_from_turns(const double *base, const double *new, size_t turns)
{
    g_autofree double *log_ratios = g_new(double, turns);
    size_t count = 0;
    for (size_t i = 0; i < turns; i++)
        if (base[i] > 0 && new[i] > 0)
            log_ratios[count++] = log(new[i] / base[i]);
    Summary summary = summary_trimmed(log_ratios, count);
    return (Pair){summary.centre, summary.error};
}

Summary pairs_summary(const Pair *pairs, size_t count)
{
    g_autofree double *log_ratios = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        log_ratios[i] = pairs[i].log_ratio;
    return summary_trimmed(log_ratios, count);
}

Change pairs_look(const Pair *pairs, size_t count, double alpha, double threshold)
{
    size_t looks = G_N_ELEMENTS(LOOKS);
    for (size_t i = 0; i < looks; i++)
        if (LOOKS[i] == count)
            return change_glance(pairs_summary(pairs, count),
                                 alpha * (1 - LAST_LOOK_SHARE) / (double)looks, threshold);
    return (Change){VERDICT_UNDECIDED};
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
