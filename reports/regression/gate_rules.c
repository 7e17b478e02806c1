#include "reports/regression/gate_rules.h"

#include <math.h>

#define MIN_ALL_CORES_THRESHOLD 0.2

double gate_alpha(GateRules rules, Phase phase, size_t cases)
{
    size_t phases = 0;
    for (Phase other = 0; other < MAIN_PHASE_COUNT; other++)
        phases += gate_holds(rules, other) == gate_holds(rules, phase);
    return FALSE_VERDICT_RATE / (double)(phases * cases);
}

double all_cores_threshold(GateRules rules)
{
    return fmax(rules.threshold, MIN_ALL_CORES_THRESHOLD);
}

// A prediction carries the noise of a time, and as much again from scaling it to another size.
bool skip_shows_slowdown(double predicted_ms, double base_ms, double threshold)
{
    return ratio_exceeds(predicted_ms / base_ms, base_ms, BEYOND_NOISE_RATIO * BEYOND_NOISE_RATIO,
                         threshold);
}
