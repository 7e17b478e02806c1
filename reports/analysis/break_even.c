#include "reports/analysis/break_even.h"

#include "reports/analysis/ranking.h"

#include <math.h>

// The backend's variant that is faster than the CPU there, or NULL.
static const Result *winner_over_cpu(SizeGroup group, BackendId backend, Situation situation)
{
    const Result *gpu = size_group_cheapest(group, backend, situation);
    Change change = compare_costs(gpu, size_group_best(group, BACKEND_CPU), situation);
    return change.verdict == VERDICT_FASTER ? gpu : NULL;
}

static double repeats_to_pay(SizeGroup group, BackendId backend, Situation situation)
{
    const Result *gpu = winner_over_cpu(group, backend, situation);
    double each = cost_ms(gpu, situation);
    double saved = cost_ms(size_group_best(group, BACKEND_CPU), situation) - each;
    return saved > 0 ? floor((cost_ms(gpu, SITUATION_COLD) - each) / saved) + 1 : NAN;
}

BreakEven break_even(const ProblemGroup *problem, BackendId backend)
{
    BreakEven even = {.repeats_resident = NAN, .repeats_with_transfers = NAN};
    for (SizeGroup group = {0}; problem_next_size(problem, &group);) {
        if (!result_is_timed(size_group_best(group, BACKEND_CPU)) ||
            !result_is_timed(size_group_best(group, backend)))
            continue;
        for (Situation situation = 0; situation < SITUATION_COUNT; situation++) {
            Wins *wins = &even.wins[situation];
            wins->known |= cost_ms(size_group_cheapest(group, backend, situation), situation) > 0;
            if (!winner_over_cpu(group, backend, situation))
                continue;
            if (wins->to == 0 || wins->to != even.largest)
                wins->from = group.n;
            wins->to = group.n;
        }
        even.smallest = even.smallest ? even.smallest : group.n;
        even.largest = group.n;
        even.repeats_resident = repeats_to_pay(group, backend, SITUATION_RESIDENT);
        even.repeats_with_transfers = repeats_to_pay(group, backend, SITUATION_TRANSFERS);
    }
    return even;
}
