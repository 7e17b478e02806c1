#include "reports/stats/median.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <math.h>

// The ranks are those of the exact binomial tail: the greatest k with P(X < k) <= 0.025.
Test(median, interval_ends_are_the_exact_order_statistics)
{
    static const struct {
        size_t count;
        double rank;
    } known[] = {{2, 1},  {5, 1},  {6, 1},    {8, 1},      {9, 2},
                 {12, 3}, {20, 6}, {100, 40}, {1001, 470}, {5000, 2431}};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        size_t count = known[i].count;
        g_autofree double *falling = g_new(double, count);
        for (size_t j = 0; j < count; j++)
            falling[j] = (double)(count - j);
        Estimate estimate = estimate_median(falling, count);
        cr_expect_eq(estimate.median, (double)(count + 1) / 2);
        cr_expect_eq(estimate.lo, known[i].rank, "%zu samples: %g", count, estimate.lo);
        cr_expect_eq(estimate.hi, (double)(count + 1) - known[i].rank);
    }
}

Test(median, no_samples_are_unknown_and_one_is_itself)
{
    cr_expect(isnan(estimate_median(NULL, 0).median));
    Estimate one = estimate_median((double[]){3}, 1);
    cr_expect(one.lo == 3 && one.median == 3 && one.hi == 3);
}

Test(median, drift_is_a_change_of_level_and_not_noise_or_a_spike)
{
    cr_expect_eq(series_drift((double[]){2, 2.1, 1.9, 2, 2, 3, 3, 3.1, 2.9}, 9), 1.5);
    cr_expect_eq(series_drift((double[]){2, 2, 2, 2, 9, 2, 2, 2, 2}, 9), 1);
    cr_expect_eq(series_drift((double[]){2, 2, 2, 9, 2, 2}, 6), 1);
    cr_expect_eq(series_drift((double[]){1, 3, 1, 3, 1, 3, 1, 3, 1}, 9), 1);
    cr_expect_eq(series_drift((double[]){1, 2, 3}, 3), 1);
}
