// Splits the series too eagerly, and then joins the levels that no test can tell apart.
#include "reports/regression/history/steps.h"

#include <math.h>

#define SPLIT_IN_SIGMAS 3.0
#define DOUBT_IN_SIGMAS 3.0
#define FAR_IN_SIGMAS 3.5
// For normal noise: the median distance between neighbours, and the error of a median over that
// of a mean.
#define NEIGHBOUR_DISTANCE_IN_SIGMAS 0.954
#define MEDIAN_INEFFICIENCY 1.253

typedef struct {
    const double *values;
    double *sums; // of the first i values, with spikes removed
    double sigma, alpha, threshold;
    GArray *bounds; // of size_t: 0, the start of each later level, and `count`
} Search;

// A running median removes what is briefer than a level, and leaves every step where it is.
static double *despiked_sums(const double *values, size_t count)
{
    const size_t window = 2 * MIN_LEVEL_RUNS - 1;
    double *sums = g_new0(double, count + 1);
    for (size_t i = 0; i < count; i++) {
        size_t start = MIN(i - MIN(i, window / 2), count - window);
        sums[i + 1] = sums[i] + median_of(values + start, window);
    }
    return sums;
}

typedef struct {
    size_t at;
    double score; // the square of the difference of the means, in units of its variance
} Split;

static void try_stretch(const Search *search, size_t start, size_t end, Split *best)
{
    const double *sums = search->sums;
    for (size_t at = start + MIN_LEVEL_RUNS; at + MIN_LEVEL_RUNS <= end; at++) {
        double left = (double)(at - start);
        double right = (double)(end - at);
        double gap = (sums[end] - sums[at]) / right - (sums[at] - sums[start]) / left;
        double score = gap * gap * left * right / (left + right);
        if (score > best->score && fabs(gap) > search->threshold / 2)
            *best = (Split){.at = at, .score = score};
    }
}

// Stretches of every scale are tried, since a short level is lost in the mean of a long series.
static void split(const Search *search, size_t start, size_t end)
{
    Split best = {.at = 0, .score = pow(SPLIT_IN_SIGMAS * search->sigma, 2) + 1e-12};
    for (size_t length = end - start; length / 2 >= MIN_LEVEL_RUNS; length /= 2) {
        for (size_t from = start; from + length < end; from += length / 2)
            try_stretch(search, from, from + length, &best);
        try_stretch(search, end - length, end, &best);
    }
    if (best.at == 0)
        return;
    split(search, start, best.at);
    g_array_append_val(search->bounds, best.at);
    split(search, best.at, end);
}

typedef Numbers Level; // the runs between two bounds

static double squares_about(Level level, double centre)
{
    double squares = 0;
    for (size_t i = 0; i < level.count; i++)
        squares += pow(level.values[i] - centre, 2);
    return squares;
}

// Pooling the spread lets a few runs prove a step in a quiet series. A spiky one makes that spread
// large, and is left to Yuen's test.
static Summary pooled_difference(Level a, Level b)
{
    double before = median_of(a.values, a.count);
    double after = median_of(b.values, b.count);
    double freedom = (double)(a.count + b.count - 2);
    double variance = (squares_about(a, before) + squares_about(b, after)) / freedom;
    double error = sqrt(variance / (double)a.count + variance / (double)b.count);
    return (Summary){.centre = after - before,
                     .error = MEDIAN_INEFFICIENCY * error,
                     .freedom = freedom,
                     .count = MIN(a.count, b.count)};
}

// The test of the bound at `index` between the levels on either side.
typedef struct {
    Summary summary;
    double tail; // the chance of so large a difference where there is none
} Evidence;

static Evidence evidence_of(Summary summary)
{
    double t = summary.centre == 0 ? 0 : fabs(summary.centre) / summary.error;
    return (Evidence){.summary = summary, .tail = isinf(t) ? 0 : student_tail(t, summary.freedom)};
}

static double share_nearer(Level level, double to, double than)
{
    size_t nearer = 0;
    for (size_t i = 0; i < level.count; i++)
        nearer += fabs(level.values[i] - to) < fabs(level.values[i] - than);
    return (double)nearer / (double)level.count;
}

// Chernoff's bound on the chance that the shorter level is just a streak of the stray runs that
// the longer one has too.
static double streak_chance(Level longer, Level shorter)
{
    double usual = median_of(longer.values, longer.count);
    double stray = median_of(shorter.values, shorter.count);
    double rate = share_nearer(longer, stray, usual);
    double seen = share_nearer(shorter, stray, usual);
    if (seen <= rate)
        return 1;
    return pow(pow(rate / seen, seen) * (seen < 1 ? pow((1 - rate) / (1 - seen), 1 - seen) : 1),
               (double)shorter.count);
}

static Evidence test_bound(const Search *search, unsigned index)
{
    const size_t *bound = &g_array_index(search->bounds, size_t, index);
    Level a = {.values = search->values + bound[-1], .count = bound[0] - bound[-1]};
    Level b = {.values = search->values + bound[0], .count = bound[1] - bound[0]};
    Level shorter = a.count < b.count ? a : b;
    Evidence pooled = evidence_of(pooled_difference(a, b));
    pooled.tail = fmax(pooled.tail, streak_chance(a.count < b.count ? b : a, shorter));
    Summary yuen = summary_trimmed_difference(a.values, a.count, b.values, b.count);
    // A few runs may agree by chance, and must not lend the test the other side's freedom.
    yuen.freedom = fmin(yuen.freedom, summary_trimmed(shorter.values, NULL, shorter.count).freedom);
    Evidence trimmed = evidence_of(yuen);
    Evidence best = pooled.tail < trimmed.tail ? pooled : trimmed;
    if (fabs(expm1(best.summary.centre)) <= search->threshold)
        best.tail += 1;
    return best;
}

// Returns the Evidence for each bound that is left, from the second on.
static GArray *join_alike(const Search *search)
{
    GArray *tests = g_array_new(false, false, sizeof(Evidence));
    for (unsigned i = 1; i + 1 < search->bounds->len; i++) {
        Evidence evidence = test_bound(search, i);
        g_array_append_val(tests, evidence);
    }
    while (tests->len > 0) {
        Evidence *all = (Evidence *)tests->data;
        unsigned weakest = 0;
        for (unsigned i = 1; i < tests->len; i++)
            weakest = all[i].tail > all[weakest].tail ? i : weakest;
        if (all[weakest].tail < search->alpha / 2)
            break;
        g_array_remove_index(tests, weakest);
        g_array_remove_index(search->bounds, weakest + 1);
        for (unsigned i = weakest - (weakest > 0); i <= weakest && i < tests->len; i++)
            g_array_index(tests, Evidence, i) = test_bound(search, i + 1);
    }
    return tests;
}

// The step goes where the runs lie nearest their levels, and its range covers each place that
// does nearly as well.
static void locate(const Search *search, size_t start, size_t end, LevelStep *step)
{
    g_autofree double *costs = g_new0(double, end - start);
    // A spike that is far from both levels speaks for neither.
    double far = fmax(FAR_IN_SIGMAS * search->sigma, fabs(step->after - step->before) / 2);
    size_t best = 1;
    for (size_t i = 1; i < end - start; i++) {
        double value = search->values[start + i - 1];
        costs[i] = costs[i - 1] + fmin(fabs(value - step->before), far) -
                   fmin(fabs(value - step->after), far);
        best = costs[i] < costs[best] ? i : best;
    }
    step->at = step->earliest = step->latest = start + best;
    for (size_t i = 1; i < end - start; i++) {
        if (costs[i] < costs[best] + DOUBT_IN_SIGMAS * search->sigma) {
            step->earliest = MIN(step->earliest, start + i);
            step->latest = MAX(step->latest, start + i);
        }
    }
}

GArray *steps_find(const double *log_times, size_t count, double alpha, double threshold)
{
    GArray *steps = g_array_new(false, false, sizeof(LevelStep));
    if (count / 2 < MIN_LEVEL_RUNS)
        return steps;
    g_autofree double *sums = despiked_sums(log_times, count);
    g_autoptr(GArray) bounds = g_array_new(false, true, sizeof(size_t));
    // Two tests, at any of `count` places.
    Search search = {.values = log_times,
                     .sums = sums,
                     .sigma = median_step(log_times, count) / NEIGHBOUR_DISTANCE_IN_SIGMAS,
                     .alpha = alpha / (2 * (double)count),
                     .threshold = threshold,
                     .bounds = bounds};
    g_array_set_size(bounds, 1);
    split(&search, 0, count);
    g_array_append_val(bounds, count);

    g_autoptr(GArray) tests = join_alike(&search);
    for (unsigned i = 0; i < tests->len; i++) {
        size_t *bound = &g_array_index(bounds, size_t, i + 1);
        LevelStep step = {
            .before = median_of(log_times + bound[-1], bound[0] - bound[-1]),
            .after = median_of(log_times + bound[0], bound[1] - bound[0]),
            .change =
                change_test(g_array_index(tests, Evidence, i).summary, search.alpha, threshold),
        };
        locate(&search, bound[-1], bound[1], &step);
        *bound = step.at;
        g_array_append_val(steps, step);
    }
    return steps;
}
