#include "bench/ab/series.h"

#include <math.h>
#include <stdio.h>

enum { FEWEST_DISPATCHES = 8, PROGRESS_PAUSE_MS = 5000 };

// A pair of workers is worth this much timing, shared among the cases that are still unclear.
#define PAIR_MS 1200.0
#define LEAST_PHASE_MS 20.0
#define MOST_PHASE_MS 200.0
// Unless setup gates, pairs compile for themselves only in this first part of the time.
#define COMPILING_SHARE 0.1

// What is known of one case.
typedef struct {
    const Case *c;
    GArray *pairs[PHASE_COUNT]; // of Pair
    unsigned unsettled;         // a bit for each gated phase
    double duel_ms;             // the last one
} Inquiry;

typedef struct {
    Side *sides;
    SeriesRules rules;
    size_t case_count;
    GPtrArray *open; // of Inquiry
    unsigned pairs;
    bool regressed, out_of_time;
} Series;

static void inquiry_free(void *data)
{
    Inquiry *inquiry = data;
    for (GatePhase phase = 0; phase < PHASE_COUNT; phase++)
        g_array_unref(inquiry->pairs[phase]);
    g_free(inquiry);
}

static Inquiry *inquiry_new(const Case *c, GateRules gate)
{
    Inquiry *inquiry = g_new(Inquiry, 1);
    *inquiry = (Inquiry){c, .unsettled = gate.gated};
    for (GatePhase phase = 0; phase < PHASE_COUNT; phase++)
        inquiry->pairs[phase] = g_array_new(false, false, sizeof(Pair));
    return inquiry;
}

static void weigh(Series *series, Inquiry *inquiry, const Duel *duel)
{
    GateRules gate = series->rules.gate;
    if (!duel->passed)
        inquiry->unsettled = 0;
    for (GatePhase phase = 0; phase < PHASE_COUNT; phase++) {
        if (!(inquiry->unsettled >> phase & 1) || isnan(duel->pairs[phase].log_ratio))
            continue;
        GArray *pairs = g_array_append_val(inquiry->pairs[phase], duel->pairs[phase]);
        ChangeVerdict verdict =
            pairs_look((Pair *)pairs->data, pairs->len, gate_alpha(gate, phase, series->case_count),
                       gate.threshold)
                .verdict;
        if (verdict != VERDICT_UNDECIDED)
            inquiry->unsettled &= ~(1U << phase);
        series->regressed |= verdict == VERDICT_SLOWER;
    }
    series->regressed |= duel->broke;
}

static bool is_over(const Series *series)
{
    return series->open->len == 0 || series->out_of_time || interrupted() ||
           (series->rules.fail_fast && series->regressed);
}

static bool run_pair(Series *series, bool compiles, GError **error)
{
    SeriesRules limits = series->rules;
    DuelRules rules = {
        .gate = limits.gate,
        .phase_ms = CLAMP(PAIR_MS / series->open->len, LEAST_PHASE_MS, MOST_PHASE_MS),
        .limit_ms =
            series->pairs == 0 ? 1e3 * series->sides->session.rig.timeout_s / FEWEST_DISPATCHES : 0,
        .compiles = compiles,
    };
    for (unsigned i = 0; i < series->open->len && !interrupted();) {
        Inquiry *inquiry = series->open->pdata[i];
        double start_ms = clock_ms();
        if (series->pairs > 0 && start_ms + inquiry->duel_ms > limits.deadline_ms) {
            series->out_of_time = true;
            break;
        }
        if (series->pairs == 0)
            progress_show(&series->sides->session.progress, inquiry->c);
        rules.one_core = inquiry->c->problem.n <= limits.one_core_end;
        Duel duel = {0};
        if (!duel_run(series->sides, inquiry->c, rules, &duel, error))
            return false;
        inquiry->duel_ms = clock_ms() - start_ms;
        weigh(series, inquiry, &duel);
        if (inquiry->unsettled)
            i++;
        else
            g_ptr_array_remove_index(series->open, i);
    }
    series->pairs++;
    return true;
}

bool series_run(Side *sides, const GArray *cases, SeriesRules rules, bool *cut_short,
                GError **error)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new_with_free_func(inquiry_free);
    for (unsigned i = 0; i < cases->len; i++)
        g_ptr_array_add(open, inquiry_new(&g_array_index(cases, Case, i), rules.gate));
    Series series = {sides, rules, cases->len, open};
    double compiling_end_ms =
        rules.start_ms + COMPILING_SHARE * (rules.deadline_ms - rules.start_ms);
    double shown_ms = clock_ms();
    for (bool compiles = true; !is_over(&series);) {
        double start_ms = clock_ms();
        if (!run_pair(&series, compiles, error))
            return false;
        double now_ms = clock_ms();
        compiles = gate_holds(rules.gate, PHASE_SETUP) ||
                   (compiles && now_ms + (now_ms - start_ms) < compiling_end_ms);
        for (SideId side = 0; side < SIDE_COUNT; side++)
            side_renew(&sides[side], !compiles);
        if (now_ms - shown_ms > PROGRESS_PAUSE_MS) {
            shown_ms = now_ms;
            fprintf(stderr, "After pair %u and %.0f s, %u of %u cases are undecided.\n",
                    series.pairs, (now_ms - rules.start_ms) / 1e3, open->len, cases->len);
        }
    }
    *cut_short = rules.fail_fast && series.regressed && open->len > 0;
    return true;
}
