#include "reports/regression/gate_rules.h"
#include "tests/reports/expect.h"

Test(change, verdicts_follow_the_interval_and_the_threshold)
{
    static const struct {
        double ratio, margin;
        ChangeVerdict verdict;
    } known[] = {
        {1.04, 0.03, VERDICT_SLOWER},    {1.04, 0.05, VERDICT_UNDECIDED},
        {0.96, 0.03, VERDICT_FASTER},    {0.96, 0.05, VERDICT_UNDECIDED},
        {1.02, 0.005, VERDICT_SAME},     {1.02, 0.015, VERDICT_UNDECIDED},
        {0.99, 0.03, VERDICT_UNDECIDED}, {1, 0, VERDICT_SAME},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        Summary summary = {.centre = log(known[i].ratio),
                           .error = known[i].margin / 3.18244630528,
                           .freedom = 3,
                           .count = 4};
        Change change = change_judge(summary, 0.05, 0.03);
        cr_expect_eq(change.verdict, known[i].verdict, "row %zu", i);
        cr_expect_eq(change.needed > 4, change.verdict == VERDICT_UNDECIDED, "row %zu", i);
    }
    cr_expect_eq(
        change_judge((Summary){.centre = log(1.03) - 1e-9, .error = 0.1, .freedom = 3, .count = 4},
                     0.05, 0.03)
            .needed,
        0);
}

Test(change, the_gated_phases_of_all_cases_share_one_false_alarm_rate)
{
    GateRules rules = {.threshold = 0.03, .gated = 1U << PHASE_DISPATCH};
    expect_near(gate_alpha(rules, PHASE_DISPATCH, 20), 0.01 / 20);
    expect_near(gate_alpha(rules, PHASE_SETUP, 20), 0.01 / 60);
}
