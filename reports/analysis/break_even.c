#include "reports/analysis/break_even.h"

#include "reports/analysis/ranking.h"

#include <math.h>

Estimate cost_in(const Result *result, Situation situation)
{
    const Estimate *ms = result->timing.ms;
    Estimate cost = ms[PHASE_DISPATCH];
    if (situation >= SITUATION_TRANSFERS)
        cost = estimate_sum(cost, estimate_sum(ms[PHASE_UPLOAD], ms[PHASE_READBACK]));
    if (situation == SITUATION_COLD)
        cost = estimate_sum(estimate_sum(cost, ms[PHASE_CONTEXT]),
                            estimate_sum(ms[PHASE_COMPILE], ms[PHASE_ALLOC]));
    return cost;
}

// The variant with the fastest dispatch need not be the one with the cheapest start.
static const Result *cheapest_in(SizeGroup group, BackendId backend, Situation situation)
{
    const Result *cheapest = NULL;
    double min_cost = INFINITY;
    for (size_t i = 0; i < group.count; i++) {
        const Result *result = group.cases[i];
        double cost = cost_in(result, situation).median;
        if (result->key.backend == backend && result_is_timed(result) && cost < min_cost) {
            min_cost = cost;
            cheapest = result;
        }
    }
    return cheapest;
}

static double repeats_to_pay(SizeGroup group, BackendId backend, Situation situation, Estimate cpu)
{
    const Result *gpu = cheapest_in(group, backend, situation);
    if (!gpu || !estimate_clearly_below(cost_in(gpu, situation), cpu))
        return NAN;
    double each = cost_in(gpu, situation).median;
    double once = cost_in(gpu, SITUATION_COLD).median - each;
    return floor(once / (cpu.median - each)) + 1;
}

BreakEven break_even(const ProblemGroup *problem, BackendId backend)
{
    BreakEven even = {.repeats_resident = NAN, .repeats_with_transfers = NAN};
    for (SizeGroup group = {0}; problem_next_size(problem, &group);) {
        const Result *baseline = size_group_best(group, BACKEND_CPU);
        if (!result_is_timed(baseline) || !result_is_timed(size_group_best(group, backend)))
            continue;
        Estimate cpu = dispatch_ms(baseline);
        for (Situation situation = 0; situation < SITUATION_COUNT; situation++) {
            const Result *gpu = cheapest_in(group, backend, situation);
            Wins *wins = &even.wins[situation];
            wins->known |= gpu != NULL;
            if (!gpu || !estimate_clearly_below(cost_in(gpu, situation), cpu))
                continue;
            if (wins->to == 0 || wins->to != even.largest)
                wins->from = group.n;
            wins->to = group.n;
        }
        even.smallest = even.smallest ? even.smallest : group.n;
        even.largest = group.n;
        even.repeats_resident = repeats_to_pay(group, backend, SITUATION_RESIDENT, cpu);
        even.repeats_with_transfers = repeats_to_pay(group, backend, SITUATION_TRANSFERS, cpu);
    }
    return even;
}
