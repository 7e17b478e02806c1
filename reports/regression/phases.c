#include "reports/regression/phases.h"

#include <math.h>

GArray *timing_log_times(const Timing *timing, Phase phase)
{
    GArray *logs = g_array_new(false, false, sizeof(double));
    for (size_t i = 0; i < timing->round_count; i++) {
        double value = log(round_phase_ms(timing->rounds[i], phase));
        if (isfinite(value))
            g_array_append_val(logs, value);
    }
    return logs;
}

double result_phase_ms(const Result *result, Phase phase)
{
    if (!result)
        return NAN;
    g_autoptr(GArray) logs = timing_log_times(&result->timing, phase);
    return exp(median_of((double *)logs->data, logs->len));
}

static Pair round_pair(const Round *base, const Round *new, Phase phase)
{
    if (phase == PHASE_SETUP)
        return pair_from_turns(&(double){round_phase_ms(base, phase)},
                               &(double){round_phase_ms(new, phase)}, 1);
    Numbers a = base->samples[phase];
    Numbers b = new->samples[phase];
    return pair_from_turns(a.values, b.values, MIN(a.count, b.count));
}

GArray *timing_pairs(const Timing *base, const Timing *new, Phase phase)
{
    GArray *pairs = g_array_new(false, false, sizeof(Pair));
    for (size_t i = 0; i < MIN(base->round_count, new->round_count); i++) {
        Pair pair = round_pair(base->rounds[i], new->rounds[i], phase);
        if (!isnan(pair.log_ratio))
            g_array_append_val(pairs, pair);
    }
    return pairs;
}
