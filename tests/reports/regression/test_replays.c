// Replays the noise of live runs, as measurements/calibration recorded it.
// A replay takes one run, and deals each case its own pairs, shuffled and with random signs,
// over again if they run out.
#include "reports/regression/gate_rules.h"
#include "reports/stats/pairs.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <math.h>

enum { REPLAYS = 1000, CASES = 20, MAX_RUNS = 32, MAX_PAIRS = 400 };
#define AB_SECONDS 115.0
#define PARTS 1e4

static const GateRules RULES = {.threshold = 0.03, .gated = 1U << PHASE_DISPATCH};

typedef struct {
    size_t count;
    Pair pairs[MAX_PAIRS];
} Recording;

typedef struct {
    double seconds;
    size_t case_count, max_pairs;
    Recording cases[CASES];
} LiveRun;

static LiveRun runs[MAX_RUNS];
static size_t run_count;

static void read_case(LiveRun *run, GStrv words)
{
    cr_assert_lt(run->case_count, CASES);
    Recording *recording = &run->cases[run->case_count++];
    for (; words[0] && words[1] && recording->count < MAX_PAIRS; words += 2)
        recording->pairs[recording->count++] =
            (Pair){.log_ratio = g_ascii_strtod(words[0], NULL) / PARTS,
                   .error = g_ascii_strtod(words[1], NULL) / PARTS};
    run->max_pairs = MAX(run->max_pairs, recording->count);
}

static void read_noise(const char *path)
{
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", -1);
        if (g_str_equal(words[0], "run") && run_count < MAX_RUNS)
            runs[run_count++].seconds = g_ascii_strtod(words[1], NULL);
        else
            read_case(&runs[run_count - 1], words + 1);
    }
}

// A case gets as many pairs as the run's pace allows in the default time.
static bool is_called_slower(GRand *random, const LiveRun *run, size_t index, double ratio)
{
    const Recording *recording = &run->cases[index];
    size_t count = (size_t)fmin((double)run->max_pairs * AB_SECONDS / run->seconds, MAX_PAIRS);
    Pair pairs[MAX_PAIRS] = {0};
    // Drawing with replacement would make ties, which real noise does not have.
    for (size_t i = 0; i < count; i++) {
        size_t dealt = i % recording->count;
        Pair *place = &pairs[i - (size_t)g_rand_int_range(random, 0, (int)dealt + 1)];
        Pair pair = recording->pairs[dealt];
        pair.log_ratio = log(ratio) + pair.log_ratio * (g_rand_boolean(random) ? 1 : -1);
        pairs[i] = *place;
        *place = pair;
    }
    return pairs_judge(pairs, count, gate_alpha(RULES, PHASE_DISPATCH, CASES), RULES.threshold)
               .verdict == VERDICT_SLOWER;
}

// With a ratio of 1 an alarm from any case counts, and otherwise only one from the planted case.
static unsigned count_alarms(double ratio)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    unsigned alarms = 0;
    for (size_t replay = 0; replay < REPLAYS; replay++) {
        bool alarm = false;
        for (size_t i = 0; i < CASES; i++)
            if (ratio == 1 || i == replay % CASES)
                alarm |= is_called_slower(random, &runs[replay / CASES % run_count], i, ratio);
        alarms += alarm;
    }
    cr_log_info("ratio %.2f, %zu runs: %u alarms in %d replays", ratio, run_count, alarms, REPLAYS);
    return alarms;
}

Test(replays, with_a_core_to_itself_ab_meets_all_three_targets)
{
    read_noise("noise-own-core.txt");
    cr_expect_leq(count_alarms(1), REPLAYS / 100);
    cr_expect_geq(count_alarms(1.05), REPLAYS * 9 / 10);
    cr_expect_geq(count_alarms(1.1), REPLAYS * 19 / 20);
}

Test(replays, on_a_crowded_machine_it_keeps_to_the_lower_rates_that_the_manual_states)
{
    read_noise("noise-crowded.txt");
    cr_expect_leq(count_alarms(1), REPLAYS / 100);
    cr_expect_geq(count_alarms(1.05), REPLAYS * 8 / 10);
    cr_expect_geq(count_alarms(1.1), REPLAYS * 9 / 10);
}
