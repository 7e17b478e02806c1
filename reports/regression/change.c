#include "reports/regression/change.h"

#include <math.h>

enum { FIRST_GUESS = 8, MOST_NEEDED = 2000 };

const char *const PHASE_NAMES[] = {"dispatch", "upload", "readback", "setup", NULL};
const char *const VERDICT_NAMES[] = {"undecided", "same", "slower", "faster", NULL};

double gate_alpha(GateRules rules, GatePhase phase, size_t cases)
{
    size_t phases = 0;
    for (GatePhase other = 0; other < PHASE_COUNT; other++)
        phases += gate_holds(rules, other) == gate_holds(rules, phase);
    return FALSE_VERDICT_RATE / (double)(phases * cases);
}

Change change_glance(Summary log_ratio, double alpha, double threshold)
{
    double margin = summary_margin(log_ratio, alpha);
    Change change = {VERDICT_UNDECIDED, exp(log_ratio.centre), exp(log_ratio.centre - margin),
                     exp(log_ratio.centre + margin), log_ratio.count};
    if (change.lo > 1 && change.ratio > 1 + threshold)
        change.verdict = VERDICT_SLOWER;
    else if (change.hi < 1 && change.ratio < 1 - threshold)
        change.verdict = VERDICT_FASTER;
    else if (change.lo >= 1 - threshold && change.hi <= 1 + threshold)
        change.verdict = VERDICT_SAME;
    return change;
}

// Supposes that the estimate and the spread stay as they are.
static size_t count_that_settles(Summary now, double alpha, double threshold)
{
    if (isnan(now.error))
        return FIRST_GUESS;
    for (size_t count = now.count + 1; count <= MOST_NEEDED; count += 1 + count / 4) {
        double growth = (double)count / (double)now.count;
        Summary later = {now.centre, now.error / sqrt(growth), now.freedom * growth, count};
        if (change_glance(later, alpha, threshold).verdict != VERDICT_UNDECIDED)
            return count;
    }
    return 0;
}

Change change_judge(Summary log_ratio, double alpha, double threshold)
{
    Change change = change_glance(log_ratio, alpha, threshold);
    if (change.verdict == VERDICT_UNDECIDED)
        change.needed = count_that_settles(log_ratio, alpha, threshold);
    return change;
}
