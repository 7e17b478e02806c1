#include "bench/ab/sequential_test.h"

#include <math.h>
#include <stdio.h>

enum { MIN_DISPATCHES = 8, PROGRESS_PAUSE_MS = 5000 };
enum { MIN_ALL_CORES_PAIRS = 6, MAX_OVERTIME_PAIRS = 24 };

// A pair of workers is worth this much timing, shared among the cases that are still unclear.
#define PAIR_MS 1200.0
#define MIN_PHASE_MS 20.0
#define MAX_PHASE_MS 200.0
// Of a phase's time, for the turns on all cores.
#define ALL_CORES_SHARE 0.5
// Unless setup gates, pairs compile for themselves only in this first part of the time.
#define COMPILING_SHARE 0.1

// The sequential test of one time.
typedef struct {
    GArray *pairs; // of Pair
    double alpha, threshold;
    bool open;
} Test;

// After a test for each phase comes that of the dispatch on all cores.
enum { TEST_ALL_CORES = MAIN_PHASE_COUNT, TEST_COUNT };

// What is known of one case.
typedef struct {
    const Case *c;
    Test tests[TEST_COUNT];
    double duel_ms; // the last one
} Inquiry;

typedef struct {
    Side *sides;
    SeriesRules rules;
    GPtrArray *open; // of Inquiry
    unsigned pairs;
    bool compiles, regressed, out_of_time;
} Series;

static void inquiry_free(void *data)
{
    Inquiry *inquiry = data;
    for (unsigned i = 0; i < TEST_COUNT; i++)
        g_array_unref(inquiry->tests[i].pairs);
    g_free(inquiry);
}

static Inquiry *inquiry_new(const Case *c, SeriesRules rules, size_t case_count)
{
    Inquiry *inquiry = g_new(Inquiry, 1);
    *inquiry = (Inquiry){.c = c};
    for (Phase phase = 0; phase < MAIN_PHASE_COUNT; phase++)
        inquiry->tests[phase] = (Test){.pairs = g_array_new(false, false, sizeof(Pair)),
                                       .alpha = gate_alpha(rules.gate, phase, case_count),
                                       .threshold = rules.gate.threshold,
                                       .open = gate_holds(rules.gate, phase)};
    inquiry->tests[TEST_ALL_CORES] =
        (Test){.pairs = g_array_new(false, false, sizeof(Pair)),
               .alpha = inquiry->tests[PHASE_DISPATCH].alpha,
               .threshold = all_cores_threshold(rules.gate),
               .open = rules.also_all_cores && c->problem.n <= rules.one_core_end};
    return inquiry;
}

static double test_ratio(const Test *test)
{
    return exp(pairs_summary((Pair *)test->pairs->data, test->pairs->len).centre);
}

// Returns whether that pair showed the new side to be slower.
static bool test_add(Test *test, Pair pair)
{
    if (!test->open || isnan(pair.log_ratio))
        return false;
    g_array_append_val(test->pairs, pair);
    Change change =
        pairs_look((Pair *)test->pairs->data, test->pairs->len, test->alpha, test->threshold);
    test->open = change.verdict == VERDICT_UNDECIDED;
    return change.verdict == VERDICT_SLOWER;
}

// Returns whether the case needs another pair.
static bool weigh(Series *series, Inquiry *inquiry, const Duel *duel)
{
    series->regressed |= duel->broke;
    if (!duel->passed)
        return false;
    bool open = false;
    bool slower = false;
    for (Phase phase = 0; phase < MAIN_PHASE_COUNT; phase++) {
        slower |= test_add(&inquiry->tests[phase], duel->pairs[phase]);
        open |= inquiry->tests[phase].open;
    }
    Test *all_cores = &inquiry->tests[TEST_ALL_CORES];
    all_cores->open &= !slower;
    series->regressed |= slower;
    return open || all_cores->open;
}

static bool is_suspect(const Inquiry *inquiry)
{
    for (const Test *test = inquiry->tests; test < inquiry->tests + TEST_COUNT; test++)
        if (test->open && ratio_exceeds(test_ratio(test), NAN, SUSPECT_RATIO, test->threshold))
            return true;
    return false;
}

static bool is_over(const Series *series)
{
    return series->open->len == 0 || series->out_of_time || interrupted() ||
           (series->rules.fail_fast && series->regressed);
}

static DuelRules duel_rules(const Series *series, const Inquiry *inquiry)
{
    double phase_ms = CLAMP(PAIR_MS / series->open->len, MIN_PHASE_MS, MAX_PHASE_MS);
    double timeout_ms = 1e3 * series->sides->session.rig.timeout_s;
    return (DuelRules){
        .gate = series->rules.gate,
        .phase_ms = phase_ms,
        .limit_ms = series->pairs == 0 ? timeout_ms / MIN_DISPATCHES : 0,
        .compiles = series->compiles,
        .one_core = inquiry->c->problem.n <= series->rules.one_core_end,
    };
}

// Threads that were confined to one core tend to stay there, so this goes before any case is.
static bool look_on_all_cores(Series *series, double end_ms, GError **error)
{
    for (unsigned i = 0; i < series->open->len && !interrupted(); i++) {
        Inquiry *inquiry = series->open->pdata[i];
        Test *test = &inquiry->tests[TEST_ALL_CORES];
        if (!test->open || (series->pairs > 0 && clock_ms() + inquiry->duel_ms > end_ms))
            continue;
        DuelRules rules = duel_rules(series, inquiry);
        rules.gate.gated = 1U << PHASE_DISPATCH;
        rules.phase_ms *= ALL_CORES_SHARE;
        rules.one_core = false;
        rules.is_extra = true;
        Duel duel = {0};
        if (!duel_run(series->sides, inquiry->c, rules, &duel, error))
            return false;
        series->regressed |= duel.passed && test_add(test, duel.pairs[PHASE_DISPATCH]);
        // Proving that nothing is lost would take too long, so only a hint is followed up.
        if (test->pairs->len >= MIN_ALL_CORES_PAIRS && test_ratio(test) < 1 + test->threshold / 2)
            test->open = false;
    }
    return true;
}

static bool run_duels(Series *series, double end_ms, GError **error)
{
    for (unsigned i = 0; i < series->open->len && !interrupted();) {
        Inquiry *inquiry = series->open->pdata[i];
        double start_ms = clock_ms();
        if (series->pairs > 0 && start_ms + inquiry->duel_ms > end_ms) {
            series->out_of_time = true;
            break;
        }
        if (series->pairs == 0)
            progress_show(&series->sides->session.progress, inquiry->c);
        Duel duel = {0};
        if (!duel_run(series->sides, inquiry->c, duel_rules(series, inquiry), &duel, error))
            return false;
        inquiry->duel_ms = clock_ms() - start_ms;
        if (weigh(series, inquiry, &duel))
            i++;
        else
            g_ptr_array_remove_index(series->open, i);
    }
    return true;
}

// Gives the open cases to one pair of workers, starting none that would last past `end_ms`.
static bool run_pair(Series *series, double end_ms, GError **error)
{
    SeriesRules rules = series->rules;
    double start_ms = clock_ms();
    if (!look_on_all_cores(series, end_ms, error) || !run_duels(series, end_ms, error))
        return false;
    series->pairs++;
    double next_end_ms = 2 * clock_ms() - start_ms;
    double compiling_end_ms =
        rules.start_ms + COMPILING_SHARE * (rules.deadline_ms - rules.start_ms);
    series->compiles =
        gate_holds(rules.gate, PHASE_SETUP) || (series->compiles && next_end_ms < compiling_end_ms);
    for (SideId side = 0; side < SIDE_COUNT; side++)
        side_renew(&series->sides[side], !series->compiles);
    return true;
}

static void keep_suspects(Series *series)
{
    for (unsigned i = series->open->len; i-- > 0;)
        if (!is_suspect(series->open->pdata[i]))
            g_ptr_array_remove_index(series->open, i);
}

static bool run_overtime(Series *series, GError **error)
{
    // The first pair may have passed the deadline by any amount.
    double end_ms = clock_ms() + series->rules.overtime_ms;
    series->out_of_time = false;
    keep_suspects(series);
    if (!is_over(series))
        fprintf(stderr,
                "Time is up. Going on for at most %.0f s with what looks %g times slower.\n",
                series->rules.overtime_ms / 1e3, SUSPECT_RATIO);
    for (unsigned i = 0; i < MAX_OVERTIME_PAIRS && !is_over(series); i++) {
        if (!run_pair(series, end_ms, error))
            return false;
        keep_suspects(series);
    }
    return true;
}

bool series_run(Side *sides, const GArray *cases, SeriesRules rules, SeriesResult *result,
                GError **error)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new_with_free_func(inquiry_free);
    result->all_cores =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (unsigned i = 0; i < cases->len; i++) {
        Inquiry *inquiry = inquiry_new(&g_array_index(cases, Case, i), rules, cases->len);
        g_ptr_array_add(open, inquiry);
        g_hash_table_insert(result->all_cores, case_id(inquiry->c),
                            g_array_ref(inquiry->tests[TEST_ALL_CORES].pairs));
    }
    Series series = {.sides = sides, .rules = rules, .open = open, .compiles = true};
    double shown_ms = clock_ms();
    while (!is_over(&series)) {
        if (!run_pair(&series, rules.deadline_ms, error))
            return false;
        if (clock_ms() - shown_ms > PROGRESS_PAUSE_MS) {
            shown_ms = clock_ms();
            fprintf(stderr, "After pair %u and %.0f s, %u of %u cases are undecided.\n",
                    series.pairs, (shown_ms - rules.start_ms) / 1e3, open->len, cases->len);
        }
    }
    if (series.out_of_time && !run_overtime(&series, error))
        return false;
    result->cut_short = rules.fail_fast && series.regressed && open->len > 0;
    return true;
}
