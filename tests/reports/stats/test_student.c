// The expected values are from SciPy 1.10.
#include "reports/regression/pairs.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <math.h>

#define expect_near(value, expected)                                                               \
    cr_expect_leq(fabs((value) / (expected)-1), 1e-7, "%.12g", value)

Test(statistics, quantiles_are_those_of_stats_t_isf)
{
    static const struct {
        double tail, freedom, t;
    } known[] = {
        {0.25, 1, 1},
        {2.5e-4, 1, 1273.23928294},
        {1e-5, 2.5, 87.6432868567},
        {0.025, 3, 3.18244630528},
        {1.25e-5, 5, 14.8559909554},
        {1.25e-4, 29, 4.17246290465},
        {1e-9, 400, 6.13920088813},
        {0.005, 1e5, 2.57587846991},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        expect_near(student_quantile(known[i].tail, known[i].freedom), known[i].t);
}

Test(statistics, the_difference_is_that_of_ttest_ind_with_trim)
{
    const double a[] = {1.02, 0.97, 1.31, 1, 1.04, 0.99, 1.01, 2.9, 0.96, 1.03, 1.05};
    const double b[] = {1.12, 1.08, 1.5, 1.1, 1.07, 1.15, 1.11};
    Summary yuen = summary_trimmed_difference(a, G_N_ELEMENTS(a), b, G_N_ELEMENTS(b));
    expect_near(summary_trimmed(a, NULL, G_N_ELEMENTS(a)).centre, 1.02);
    expect_near(yuen.centre / yuen.error, 4.546196979536222);
    expect_near(2 * student_tail(yuen.centre / yuen.error, yuen.freedom), 0.0017570199993888211);
}

Test(statistics, a_weight_counts_as_repeats_for_the_centre_and_costs_freedom)
{
    Summary weighted = summary_trimmed((double[]){9, 1, 2, 4, 30}, (double[]){1, 1, 5, 2, 1}, 5);
    Summary repeated = summary_trimmed((double[]){1, 2, 2, 2, 2, 2, 4, 4, 9, 30}, NULL, 10);
    expect_near(weighted.centre, repeated.centre);
    expect_near(weighted.freedom, 0.6 * 100 / 32 - 1);
}

Test(statistics, verdicts_follow_the_interval_and_the_threshold)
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

Test(statistics, the_gated_phases_of_all_cases_share_one_false_alarm_rate)
{
    GateRules rules = {.threshold = 0.03, .gated = 1U << PHASE_DISPATCH};
    expect_near(gate_alpha(rules, PHASE_DISPATCH, 20), 0.01 / 20);
    expect_near(gate_alpha(rules, PHASE_SETUP, 20), 0.01 / 60);
}

Test(statistics, disturbed_turns_are_left_out_and_neither_side_is_favoured)
{
    const double a[] = {1, 9, 1, 1.5, 1, 7, 0};
    const double b[] = {1.1, 1.1, 1.1, 6, 1.1, 1.2, 1};
    expect_near(pair_from_turns(a, b, G_N_ELEMENTS(a)).log_ratio, log(1.1));
    expect_near(pair_from_turns(b, a, G_N_ELEMENTS(a)).log_ratio, -log(1.1));
    cr_expect(isnan(pair_from_turns(a, b, 0).log_ratio));
}
