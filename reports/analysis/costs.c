#include "reports/analysis/costs.h"

#include "reports/stats/pairs.h"

#include <math.h>

// With these at each look, the interval at which the looking stops is a 95% one. The second is for
// an interval that is widened as well.
#define ALPHA_OF_A_LOOK 0.003
#define ALPHA_IF_WIDENED 0.02
// Of the logarithms. A few processes can agree more closely than this by luck alone.
#define MIN_SPREAD 0.03
// So large a gap is worth more rounds however noisy it is.
#define PLAIN_RATIO 1.5

// A few rounds say little of their own spread, so it is pooled with one that is known as well as
// from this many more: the usual one on the CPU, or elsewhere that of a very noisy device.
#define KNOWN_FREEDOM 4
#define SPREAD_ON_CPU 0.15
#define NOISY_SPREAD 0.25

// With no `round_ms`, from the medians over all rounds.
static double round_cost_ms(const Result *result, const double *round_ms, Situation situation)
{
    static const Phase phases[] = {PHASE_DISPATCH, PHASE_UPLOAD,  PHASE_READBACK,
                                   PHASE_CONTEXT,  PHASE_COMPILE, PHASE_ALLOC};
    static const size_t paid[SITUATION_COUNT] = {1, 3, G_N_ELEMENTS(phases)};
    double ms = 0;
    for (size_t i = 0; i < paid[result->key.backend == BACKEND_CPU ? 0 : situation]; i++)
        ms += round_ms ? round_ms[phases[i]] : result->timing.ms[phases[i]].median;
    return ms;
}

double cost_ms(const Result *result, Situation situation)
{
    return result ? round_cost_ms(result, NULL, situation) : NAN;
}

static GArray *log_costs(const Result *result, Situation situation)
{
    GArray *logs = g_array_new(false, false, sizeof(double));
    for (size_t i = 0; i < result->timing.round_count; i++) {
        double value = log(round_cost_ms(result, result->timing.round_ms[i], situation));
        if (isfinite(value))
            g_array_append_val(logs, value);
    }
    return logs;
}

// The medians of the rival's round that took turns with this one, or NULL.
static const double *round_beside(const Round *round, const Result *rival)
{
    for (size_t i = 0; round->batch && i < rival->timing.round_count; i++)
        if (rival->timing.rounds[i]->batch == round->batch)
            return rival->timing.round_ms[i];
    return NULL;
}

static Summary log_ratio(const Result *a, const Result *b, Situation situation)
{
    g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(Pair));
    for (size_t i = 0; i < a->timing.round_count; i++) {
        const double *other = round_beside(a->timing.rounds[i], b);
        if (!other)
            continue;
        double ratio =
            round_cost_ms(a, a->timing.round_ms[i], situation) / round_cost_ms(b, other, situation);
        Pair pair = {.log_ratio = log(ratio), .error = NAN};
        if (isfinite(pair.log_ratio))
            g_array_append_val(pairs, pair);
    }
    if (pairs->len > 0)
        return pairs_summary((Pair *)pairs->data, pairs->len);
    g_autoptr(GArray) over = log_costs(a, situation);
    g_autoptr(GArray) under = log_costs(b, situation);
    return summary_trimmed_difference((double *)under->data, under->len, (double *)over->data,
                                      over->len);
}

double cost_ratio(const Result *a, const Result *b, Situation situation)
{
    return exp(log_ratio(a, b, situation).centre);
}

static bool runs_on_cpu(const Result *result)
{
    return result->key.backend == BACKEND_CPU || device_is_software(result->device);
}

static Summary pooled(Summary summary, double spread)
{
    double squares = summary.freedom * pow(summary.error, 2) +
                     KNOWN_FREEDOM * pow(spread, 2) / (double)summary.count;
    summary.freedom += KNOWN_FREEDOM;
    summary.error = sqrt(squares / summary.freedom);
    return summary;
}

static Summary evidence(const Result *a, const Result *b, Situation situation)
{
    Summary own = log_ratio(a, b, situation);
    if (isnan(own.error))
        return own;
    own.error = fmax(own.error, MIN_SPREAD / sqrt((double)own.count));
    if (runs_on_cpu(a) || runs_on_cpu(b)) {
        own.bias = log(SHARED_CORES_RATIO);
        return pooled(own, SPREAD_ON_CPU);
    }
    Summary noisy = pooled(own, NOISY_SPREAD);
    return summary_margin(noisy, ALPHA_OF_A_LOOK) < summary_margin(own, ALPHA_OF_A_LOOK) ? noisy
                                                                                         : own;
}

static Change judge(Summary summary)
{
    Change change =
        change_test(summary, summary.bias > 0 ? ALPHA_IF_WIDENED : ALPHA_OF_A_LOOK, TIE_THRESHOLD);
    // A gap that is known to be within what load can do is as good as none.
    double reach = fabs(summary.centre) + log(change.hi / change.ratio) - summary.bias;
    if (reach < summary.bias)
        change.verdict = VERDICT_SAME;
    return change;
}

Change compare_costs(const Result *a, const Result *b, Situation situation)
{
    Change change = judge(evidence(a, b, situation));
    // With rounds enough for an interval, the interval decides.
    return change.count >= MIN_ROUNDS ? change
                                      : change_beyond_noise(change, cost_ms(b, situation),
                                                            cost_ms(a, situation), TIE_THRESHOLD);
}

bool more_rounds_may_settle(const Result *a, const Result *b, Situation situation)
{
    Summary now = evidence(a, b, situation);
    Summary last = summary_with_count(now, MAX_RANKING_ROUNDS);
    return now.count < MIN_ROUNDS || judge(last).verdict != VERDICT_UNDECIDED ||
           fabs(now.centre) > log(PLAIN_RATIO);
}
