// The expected values are from SciPy 1.10.
#include "reports/stats/student.h"
#include "tests/reports/expect.h"

#include <glib.h>

Test(student, quantiles_are_those_of_stats_t_isf)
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

Test(student, the_difference_is_that_of_ttest_ind_with_trim)
{
    const double a[] = {1.02, 0.97, 1.31, 1, 1.04, 0.99, 1.01, 2.9, 0.96, 1.03, 1.05};
    const double b[] = {1.12, 1.08, 1.5, 1.1, 1.07, 1.15, 1.11};
    Summary yuen = summary_trimmed_difference(a, G_N_ELEMENTS(a), b, G_N_ELEMENTS(b));
    expect_near(summary_trimmed(a, NULL, G_N_ELEMENTS(a)).centre, 1.02);
    expect_near(yuen.centre / yuen.error, 4.546196979536222);
    expect_near(2 * student_tail(yuen.centre / yuen.error, yuen.freedom), 0.0017570199993888211);
}

Test(student, a_weight_counts_as_repeats_for_the_centre_and_costs_freedom)
{
    Summary weighted = summary_trimmed((double[]){9, 1, 2, 4, 30}, (double[]){1, 1, 5, 2, 1}, 5);
    Summary repeated = summary_trimmed((double[]){1, 2, 2, 2, 2, 2, 4, 4, 9, 30}, NULL, 10);
    expect_near(weighted.centre, repeated.centre);
    expect_near(weighted.freedom, 0.6 * 100 / 32 - 1);
}
