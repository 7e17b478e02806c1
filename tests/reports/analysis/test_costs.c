#include "reports/analysis/costs.h"
#include "tests/reports/expect.h"

static const DeviceRecord HARDWARE = {.kind = DEVICE_DISCRETE};
static const DeviceRecord SOFTWARE = {.kind = DEVICE_SOFTWARE};

typedef struct {
    double ms[MAX_RANKING_ROUNDS];
    Round rounds[MAX_RANKING_ROUNDS];
    const Round *list[MAX_RANKING_ROUNDS];
    double round_ms[MAX_RANKING_ROUNDS][PHASE_COUNT];
    Result result;
} Timed;

static void add_round(Timed *timed, double ms, uint64_t batch)
{
    size_t at = timed->result.timing.round_count++;
    timed->ms[at] = ms;
    timed->rounds[at] = (Round){.samples[PHASE_DISPATCH] = {&timed->ms[at], 1}, .batch = batch};
    timed->list[at] = &timed->rounds[at];
    timed->round_ms[at][PHASE_DISPATCH] = ms;
    timed->result.timing.round_ms = timed->round_ms;
    timed->result.timing.rounds = timed->list;
    timed->result.timing.ms[PHASE_DISPATCH] = estimate_median(timed->ms, at + 1);
}

// Each list ends with 0.
static Change judge(const DeviceRecord *device, const double *a_ms, const double *b_ms,
                    bool in_turns)
{
    Timed a = {.result.device = device};
    Timed b = {.result.device = device};
    for (size_t i = 0; a_ms[i] > 0; i++) {
        add_round(&a, a_ms[i], in_turns ? i + 1 : 0);
        add_round(&b, b_ms[i], in_turns ? i + 1 : 0);
    }
    return compare_costs(&a.result, &b.result, SITUATION_RESIDENT);
}

#define MS(...) ((const double[]){__VA_ARGS__, 0})

Test(costs, taking_turns_cancels_a_change_in_the_machines_speed)
{
    Change paired = judge(&HARDWARE, MS(2, 6, 20), MS(1, 3, 10), true);
    cr_expect_eq(paired.verdict, VERDICT_SLOWER);
    expect_near(paired.ratio, 2);
    cr_expect_eq(judge(&HARDWARE, MS(2, 6, 20), MS(1, 3, 10), false).verdict, VERDICT_UNDECIDED);
}

Test(costs, only_rounds_of_one_batch_are_set_against_each_other)
{
    Timed a = {0};
    Timed b = {0};
    add_round(&a, 100, 7);
    add_round(&a, 6, 8);
    add_round(&b, 2, 8);
    add_round(&b, 100, 9);
    Change change = compare_costs(&a.result, &b.result, SITUATION_RESIDENT);
    expect_near(change.ratio, 3);
    cr_expect_eq(change.count, 1);
}

Test(costs, a_tie_is_told_from_too_little_evidence)
{
    const double *steady = MS(1, 1, 1, 1, 1, 1, 1, 1);
    cr_expect_eq(judge(&HARDWARE, MS(1, 1.01, 0.99, 1.02, 1, 1, 1, 1), steady, true).verdict,
                 VERDICT_SAME);
    cr_expect_eq(judge(&HARDWARE, MS(1, 1.4, 0.7, 1.3, 0.8, 1, 1, 1), steady, true).verdict,
                 VERDICT_UNDECIDED);
    cr_expect_eq(judge(&HARDWARE, MS(1), steady, true).verdict, VERDICT_UNDECIDED);
}

Test(costs, three_noisy_rounds_decide_a_wide_gap)
{
    cr_expect_eq(judge(&HARDWARE, MS(3, 4.5, 3.5), MS(1, 1, 1), true).verdict, VERDICT_SLOWER);
}

Test(costs, one_process_gives_no_interval_and_decides_only_a_gap_beyond_all_noise)
{
    Change change = judge(&HARDWARE, MS(1), MS(3), true);
    cr_expect_eq(change.verdict, VERDICT_UNDECIDED);
    cr_expect(isnan(change.lo) && isnan(change.hi));
    cr_expect_eq(judge(&HARDWARE, MS(1), MS(5), true).verdict, VERDICT_FASTER);
}

Test(costs, a_gap_that_other_load_could_reverse_decides_nothing_on_a_software_driver)
{
    const double *a = MS(1.2, 1.2, 1.2, 1.2, 1.2, 1.2);
    const double *b = MS(1, 1, 1, 1, 1, 1);
    cr_expect_eq(judge(&HARDWARE, a, b, true).verdict, VERDICT_SLOWER);
    cr_expect_eq(judge(&SOFTWARE, a, b, true).verdict, VERDICT_UNDECIDED);
    cr_expect_eq(judge(&SOFTWARE, b, b, true).verdict, VERDICT_SAME);
    cr_expect_eq(judge(&SOFTWARE, MS(2, 2.2, 1.9), b, true).verdict, VERDICT_SLOWER);
}

static double normal(GRand *random)
{
    return sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

// Adds rounds as a run does, until the verdict is decided.
static Change run_until_decided(GRand *random, const DeviceRecord *device, double ratio,
                                double spread)
{
    Timed a = {.result.device = device};
    Timed b = {.result.device = device};
    Change change = {0};
    for (size_t i = 1; i <= MAX_RANKING_ROUNDS && change.verdict == VERDICT_UNDECIDED; i++) {
        add_round(&a, ratio * exp(spread * normal(random)), i);
        add_round(&b, 1, i);
        if (i >= MIN_ROUNDS)
            change = compare_costs(&a.result, &b.result, SITUATION_RESIDENT);
    }
    return change;
}

static void expect_95_in_100(const DeviceRecord *device)
{
    enum { TRIALS = 1500 };
    static const double ratios[] = {1, 1.1, 1.5, 10};
    static const double spreads[] = {0.03, 0.1, 0.4};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(ratios) * G_N_ELEMENTS(spreads); i++) {
        double ratio = ratios[i / G_N_ELEMENTS(spreads)];
        double spread = spreads[i % G_N_ELEMENTS(spreads)];
        unsigned held = 0;
        for (unsigned trial = 0; trial < TRIALS; trial++) {
            Change change = run_until_decided(random, device, ratio, spread);
            held += change.lo <= ratio && ratio <= change.hi;
        }
        cr_expect_geq(held, TRIALS * 95 / 100, "%u at %g, spread %g", held, ratio, spread);
    }
}

Test(costs, the_interval_holds_the_true_ratio_95_times_in_100_though_the_run_stops_on_it)
{
    expect_95_in_100(&HARDWARE);
    expect_95_in_100(&SOFTWARE);
}
