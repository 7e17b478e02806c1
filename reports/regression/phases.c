#include "reports/regression/phases.h"

#include <math.h>

static const Metric SAMPLED[PHASE_SETUP] = {METRIC_DISPATCH, METRIC_UPLOAD, METRIC_READBACK};

static double median_of(const Round *round, Metric metric)
{
    return estimate_median(round->samples[metric].values, round->samples[metric].count).median;
}

double round_phase_ms(const Round *round, GatePhase phase)
{
    if (phase != PHASE_SETUP)
        return median_of(round, SAMPLED[phase]);
    return median_of(round, METRIC_CONTEXT) + median_of(round, METRIC_COMPILE) +
           median_of(round, METRIC_ALLOC);
}

GArray *timing_log_times(const Timing *timing, GatePhase phase)
{
    GArray *logs = g_array_new(false, false, sizeof(double));
    for (size_t i = 0; i < timing->round_count; i++) {
        double value = log(round_phase_ms(&timing->rounds[i], phase));
        if (isfinite(value))
            g_array_append_val(logs, value);
    }
    return logs;
}

double result_phase_ms(const Result *result, GatePhase phase)
{
    if (!result)
        return NAN;
    g_autoptr(GArray) logs = timing_log_times(&result->timing, phase);
    return exp(estimate_median((double *)logs->data, logs->len).median);
}

static Pair round_pair(const Round *base, const Round *new, GatePhase phase)
{
    if (phase == PHASE_SETUP)
        return pair_from_turns(&(double){round_phase_ms(base, phase)},
                               &(double){round_phase_ms(new, phase)}, 1);
    Numbers a = base->samples[SAMPLED[phase]];
    Numbers b = new->samples[SAMPLED[phase]];
    return pair_from_turns(a.values, b.values, MIN(a.count, b.count));
}

GArray *timing_pairs(const Timing *base, const Timing *new, GatePhase phase)
{
    GArray *pairs = g_array_new(false, false, sizeof(Pair));
    for (size_t i = 0; i < MIN(base->round_count, new->round_count); i++) {
        Pair pair = round_pair(&base->rounds[i], &new->rounds[i], phase);
        if (!isnan(pair.log_ratio))
            g_array_append_val(pairs, pair);
    }
    return pairs;
}
