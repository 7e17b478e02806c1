#include "reports/regression/history/steps.h"

#include <criterion/criterion.h>
#include <math.h>

enum { SERIES = 20, HISTORIES = 200, LONGEST = 1000 };
#define ALPHA (FALSE_VERDICT_RATE / SERIES)
#define THRESHOLD 0.03

// Bell-shaped with a spread of 2%, and with `spikes` of the runs from 1.1 to 3 times as slow.
static void fill(GRand *random, double *logs, size_t count, double spikes)
{
    for (size_t i = 0; i < count; i++) {
        logs[i] = 0;
        for (int term = 0; term < 3; term++)
            logs[i] += g_rand_double_range(random, -0.02, 0.02);
        if (g_rand_double(random) < spikes)
            logs[i] += log(1.1) + log(3 / 1.1) * pow(g_rand_double(random), 3);
    }
}

static void raise_from(double *logs, size_t start, size_t end, double ratio)
{
    for (size_t i = start; i < end; i++)
        logs[i] += log(ratio);
}

static unsigned false_alarms(size_t count, double spikes)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    double logs[LONGEST];
    unsigned alarms = 0;
    for (int history = 0; history < HISTORIES; history++) {
        bool alarm = false;
        for (int series = 0; series < SERIES; series++) {
            fill(random, logs, count, spikes);
            g_autoptr(GArray) steps = steps_find(logs, count, ALPHA, THRESHOLD);
            alarm |= steps->len > 0;
        }
        alarms += alarm;
    }
    cr_log_info("%zu runs, %g spikes: %u of %d histories", count, spikes, alarms, HISTORIES);
    return alarms;
}

Test(steps, noise_and_slow_processes_make_no_step)
{
    static const size_t counts[] = {8, 30, 200};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        cr_expect_leq(false_alarms(counts[i], 0), HISTORIES / 100);
        cr_expect_leq(false_alarms(counts[i], 0.16), HISTORIES / 100);
    }
}

Test(steps, a_tenth_is_found_among_slow_processes_and_its_range_holds_it)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    double logs[100];
    unsigned found = 0;
    for (int trial = 0; trial < HISTORIES; trial++) {
        fill(random, logs, 100, 0.16);
        raise_from(logs, 70, 100, 1.1);
        g_autoptr(GArray) steps = steps_find(logs, 100, ALPHA, THRESHOLD);
        const LevelStep *step = (LevelStep *)steps->data;
        found += steps->len == 1 && step->change.verdict == VERDICT_SLOWER &&
                 step->earliest <= 70 && 70 <= step->latest;
    }
    cr_log_info("found in %u of %d", found, HISTORIES);
    cr_expect_geq(found, HISTORIES * 8 / 10);
}

Test(steps, a_short_level_in_a_long_series_has_both_its_ends_found)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    double logs[LONGEST];
    fill(random, logs, LONGEST, 0);
    raise_from(logs, 500, 505, 1.3);
    raise_from(logs, 900, LONGEST, 0.9);
    g_autoptr(GArray) steps = steps_find(logs, LONGEST, ALPHA, THRESHOLD);
    const LevelStep *step = (LevelStep *)steps->data;
    cr_assert_eq(steps->len, 3);
    cr_expect(step[0].earliest == 500 && step[0].latest == 500 && step[1].at == 505);
    cr_expect(step[2].change.verdict == VERDICT_FASTER && fabs(step[2].change.ratio - 0.9) < 0.01);
}

Test(steps, a_series_without_noise_or_without_runs_is_no_trouble)
{
    const double logs[] = {0, 0, 0, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.51, 0.51, 0.51};
    g_autoptr(GArray) none = steps_find(logs, 0, ALPHA, THRESHOLD);
    g_autoptr(GArray) flat = steps_find(logs + 3, 6, ALPHA, THRESHOLD);
    g_autoptr(GArray) one = steps_find(logs, G_N_ELEMENTS(logs), ALPHA, THRESHOLD);
    cr_assert(none->len == 0 && flat->len == 0 && one->len == 1);
    cr_expect_eq(g_array_index(one, LevelStep, 0).at, 3);
}
