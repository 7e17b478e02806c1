#include "reports/stats/change.h"

#include <math.h>

enum { FIRST_GUESS = 8, MAX_NEEDED = 2000 };

#define MAX_INTERVAL_RATIO 1000
// Below this, a cache miss or a tick of the clock can multiply a time.
#define MIN_STEADY_MS 0.001

const char *const VERDICT_NAMES[] = {"undecided", "same", "slower", "faster", NULL};

Change change_test(Summary log_ratio, double alpha, double threshold)
{
    double margin = summary_margin(log_ratio, alpha);
    Change change = {.verdict = VERDICT_UNDECIDED,
                     .ratio = exp(log_ratio.centre),
                     .lo = exp(log_ratio.centre - margin),
                     .hi = exp(log_ratio.centre + margin),
                     .count = log_ratio.count};
    if (change.lo > 1 && change.ratio > 1 + threshold)
        change.verdict = VERDICT_SLOWER;
    else if (change.hi < 1 && change.ratio < 1 - threshold)
        change.verdict = VERDICT_FASTER;
    else if (change.lo >= 1 - threshold && change.hi <= 1 + threshold)
        change.verdict = VERDICT_SAME;
    return change;
}

static size_t count_that_settles(Summary now, double alpha, double threshold)
{
    if (isnan(now.error))
        return FIRST_GUESS;
    for (size_t count = now.count + 1; count <= MAX_NEEDED; count += 1 + count / 4)
        if (change_test(summary_with_count(now, count), alpha, threshold).verdict !=
            VERDICT_UNDECIDED)
            return count;
    return 0;
}

Change change_judge(Summary log_ratio, double alpha, double threshold)
{
    Change change = change_test(log_ratio, alpha, threshold);
    if (change.verdict == VERDICT_UNDECIDED)
        change.needed = count_that_settles(log_ratio, alpha, threshold);
    return change;
}

Change change_beyond_noise(Change change, double old_ms, double new_ms, double threshold)
{
    if (change.verdict != VERDICT_UNDECIDED)
        return change;
    if (ratio_exceeds(change.ratio, old_ms, BEYOND_NOISE_RATIO, threshold))
        change.verdict = VERDICT_SLOWER;
    else if (ratio_exceeds(1 / change.ratio, new_ms, BEYOND_NOISE_RATIO, threshold))
        change.verdict = VERDICT_FASTER;
    return change;
}

bool change_has_interval(Change change)
{
    return change.hi < MAX_INTERVAL_RATIO * change.ratio;
}

double short_time_factor(double ms)
{
    return fmax(1, MIN_STEADY_MS / ms);
}

bool ratio_exceeds(double ratio, double base_ms, double factor, double threshold)
{
    return ratio > factor * short_time_factor(base_ms) && ratio > 1 + threshold;
}
