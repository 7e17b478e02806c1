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
    double last_run_ms;
} CaseTests;

typedef struct {
    Side *sides;
    SequenceRules rules;
    GPtrArray *open; // of CaseTests
    unsigned pairs;
    bool compiles, regressed, out_of_time;
} Sequence;

static void case_tests_free(void *data)
{
    CaseTests *tested = data;
    for (unsigned i = 0; i < TEST_COUNT; i++)
        g_array_unref(tested->tests[i].pairs);
    g_free(tested);
}

static CaseTests *case_tests_new(const Case *c, SequenceRules rules, size_t case_count)
{
    CaseTests *tested = g_new(CaseTests, 1);
    *tested = (CaseTests){.c = c};
    for (Phase phase = 0; phase < MAIN_PHASE_COUNT; phase++)
        tested->tests[phase] = (Test){.pairs = g_array_new(false, false, sizeof(Pair)),
                                      .alpha = gate_alpha(rules.gate, phase, case_count),
                                      .threshold = rules.gate.threshold,
                                      .open = gate_holds(rules.gate, phase)};
    tested->tests[TEST_ALL_CORES] =
        (Test){.pairs = g_array_new(false, false, sizeof(Pair)),
               .alpha = tested->tests[PHASE_DISPATCH].alpha,
               .threshold = all_cores_threshold(rules.gate),
               .open = rules.also_all_cores && c->problem.n <= rules.one_core_end};
    return tested;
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
static bool add_result(Sequence *sequence, CaseTests *tested, const PairedResult *paired)
{
    sequence->regressed |= paired->broke;
    if (!paired->passed)
        return false;
    bool open = false;
    bool slower = false;
    for (Phase phase = 0; phase < MAIN_PHASE_COUNT; phase++) {
        slower |= test_add(&tested->tests[phase], paired->pairs[phase]);
        open |= tested->tests[phase].open;
    }
    Test *all_cores = &tested->tests[TEST_ALL_CORES];
    all_cores->open &= !slower;
    sequence->regressed |= slower;
    return open || all_cores->open;
}

static bool is_suspect(const CaseTests *tested)
{
    for (const Test *test = tested->tests; test < tested->tests + TEST_COUNT; test++)
        if (test->open && ratio_exceeds(test_ratio(test), NAN, SUSPECT_RATIO, test->threshold))
            return true;
    return false;
}

static bool is_over(const Sequence *sequence)
{
    return sequence->open->len == 0 || sequence->out_of_time || interrupted() ||
           (sequence->rules.fail_fast && sequence->regressed);
}

static PairedRules paired_rules(const Sequence *sequence, const CaseTests *tested)
{
    double phase_ms = CLAMP(PAIR_MS / sequence->open->len, MIN_PHASE_MS, MAX_PHASE_MS);
    double timeout_ms = 1e3 * sequence->sides->session.devices.pool.setup.timeout_s;
    return (PairedRules){
        .gate = sequence->rules.gate,
        .phase_ms = phase_ms,
        .limit_ms = sequence->pairs == 0 ? timeout_ms / MIN_DISPATCHES : 0,
        .compiles = sequence->compiles,
        .one_core = tested->c->problem.n <= sequence->rules.one_core_end,
    };
}

// Threads that were confined to one core tend to stay there, so this goes before any case is.
static bool look_on_all_cores(Sequence *sequence, double end_ms, GError **error)
{
    for (unsigned i = 0; i < sequence->open->len && !interrupted(); i++) {
        CaseTests *tested = sequence->open->pdata[i];
        Test *test = &tested->tests[TEST_ALL_CORES];
        if (!test->open || (sequence->pairs > 0 && clock_ms() + tested->last_run_ms > end_ms))
            continue;
        PairedRules rules = paired_rules(sequence, tested);
        rules.gate.gated = 1U << PHASE_DISPATCH;
        rules.phase_ms *= ALL_CORES_SHARE;
        rules.one_core = false;
        rules.is_extra = true;
        PairedResult paired = {0};
        if (!run_paired(sequence->sides, tested->c, rules, &paired, error))
            return false;
        sequence->regressed |= paired.passed && test_add(test, paired.pairs[PHASE_DISPATCH]);
        // Proving that nothing is lost would take too long, so only a hint is followed up.
        if (test->pairs->len >= MIN_ALL_CORES_PAIRS && test_ratio(test) < 1 + test->threshold / 2)
            test->open = false;
    }
    return true;
}

static bool run_open_cases(Sequence *sequence, double end_ms, GError **error)
{
    for (unsigned i = 0; i < sequence->open->len && !interrupted();) {
        CaseTests *tested = sequence->open->pdata[i];
        double start_ms = clock_ms();
        if (sequence->pairs > 0 && start_ms + tested->last_run_ms > end_ms) {
            sequence->out_of_time = true;
            break;
        }
        if (sequence->pairs == 0)
            progress_show(&sequence->sides->session.progress, tested->c);
        PairedResult paired = {0};
        if (!run_paired(sequence->sides, tested->c, paired_rules(sequence, tested), &paired, error))
            return false;
        tested->last_run_ms = clock_ms() - start_ms;
        if (add_result(sequence, tested, &paired))
            i++;
        else
            g_ptr_array_remove_index(sequence->open, i);
    }
    return true;
}

// Gives the open cases to one pair of workers, starting none that would last past `end_ms`.
static bool run_pair(Sequence *sequence, double end_ms, GError **error)
{
    SequenceRules rules = sequence->rules;
    double start_ms = clock_ms();
    if (!look_on_all_cores(sequence, end_ms, error) || !run_open_cases(sequence, end_ms, error))
        return false;
    sequence->pairs++;
    double next_end_ms = 2 * clock_ms() - start_ms;
    double compiling_end_ms =
        rules.start_ms + COMPILING_SHARE * (rules.deadline_ms - rules.start_ms);
    sequence->compiles = gate_holds(rules.gate, PHASE_SETUP) ||
                         (sequence->compiles && next_end_ms < compiling_end_ms);
    for (SideId side = 0; side < SIDE_COUNT; side++)
        session_renew_workers(&sequence->sides[side].session, !sequence->compiles);
    return true;
}

static void keep_suspects(Sequence *sequence)
{
    for (unsigned i = sequence->open->len; i-- > 0;)
        if (!is_suspect(sequence->open->pdata[i]))
            g_ptr_array_remove_index(sequence->open, i);
}

static bool run_overtime(Sequence *sequence, GError **error)
{
    // The first pair may have passed the deadline by any amount.
    double end_ms = clock_ms() + sequence->rules.overtime_ms;
    sequence->out_of_time = false;
    keep_suspects(sequence);
    if (!is_over(sequence))
        fprintf(stderr,
                "Time is up. Going on for at most %.0f s with what looks %g times slower.\n",
                sequence->rules.overtime_ms / 1e3, SUSPECT_RATIO);
    for (unsigned i = 0; i < MAX_OVERTIME_PAIRS && !is_over(sequence); i++) {
        if (!run_pair(sequence, end_ms, error))
            return false;
        keep_suspects(sequence);
    }
    return true;
}

bool run_sequential_test(Side *sides, const GArray *cases, SequenceRules rules,
                         SequenceResult *result, GError **error)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new_with_free_func(case_tests_free);
    result->all_cores =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (unsigned i = 0; i < cases->len; i++) {
        CaseTests *tested = case_tests_new(case_at(cases, i), rules, cases->len);
        g_ptr_array_add(open, tested);
        g_hash_table_insert(result->all_cores, case_id(tested->c),
                            g_array_ref(tested->tests[TEST_ALL_CORES].pairs));
    }
    Sequence sequence = {.sides = sides, .rules = rules, .open = open, .compiles = true};
    double shown_ms = clock_ms();
    while (!is_over(&sequence)) {
        if (!run_pair(&sequence, rules.deadline_ms, error))
            return false;
        if (clock_ms() - shown_ms > PROGRESS_PAUSE_MS) {
            shown_ms = clock_ms();
            fprintf(stderr, "After pair %u and %.0f s, %u of %u cases are undecided.\n",
                    sequence.pairs, (shown_ms - rules.start_ms) / 1e3, open->len, cases->len);
        }
    }
    if (sequence.out_of_time && !run_overtime(&sequence, error))
        return false;
    result->cut_short = rules.fail_fast && sequence.regressed && open->len > 0;
    return true;
}
