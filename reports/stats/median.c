#include "reports/stats/median.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

#define TAIL_PROBABILITY 0.025
#define MIN_DRIFT_RATIO 1.15
#define MIN_DRIFT_IN_STEPS 3.0

int compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

// The greatest k with P(Binomial(count, 1/2) <= k) within the tail, or 0 if there is none.
static size_t samples_outside_interval(size_t count)
{
    // Terms are relative to the central one, since 2^-count underflows.
    size_t middle = count / 2;
    double half = count % 2 ? 1 : 0.5;
    double term = 1;
    for (size_t k = middle; k > 0; k--) {
        term *= (double)k / (double)(count - k + 1);
        half += term;
    }
    double tail = count % 2 ? half : half + 0.5;
    size_t k = middle;
    for (term = 1; k > 0 && tail > TAIL_PROBABILITY * 2 * half; k--) {
        tail -= term;
        term *= (double)k / (double)(count - k + 1);
    }
    return k;
}

double *sorted_copy(const double *values, size_t count)
{
    double *sorted = g_memdup2(values, count * sizeof *values);
    qsort(sorted, count, sizeof *sorted, compare_doubles);
    return sorted;
}

Estimate estimate_median(const double *samples, size_t count)
{
    if (count == 0)
        return (Estimate){.median = NAN, .lo = NAN, .hi = NAN};
    if (count == 1)
        return (Estimate){.median = samples[0], .lo = samples[0], .hi = samples[0]};
    g_autofree double *sorted = sorted_copy(samples, count);
    size_t outside = samples_outside_interval(count);
    return (Estimate){
        .median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2,
        .lo = sorted[outside],
        .hi = sorted[count - 1 - outside],
    };
}

double median_of(const double *values, size_t count)
{
    return estimate_median(values, count).median;
}

double median_step(const double *series, size_t count)
{
    g_autofree double *steps = g_new(double, count - 1);
    for (size_t i = 0; i + 1 < count; i++)
        steps[i] = fabs(series[i + 1] - series[i]);
    return median_of(steps, count - 1);
}

// Medians ignore a lone spike, and a change of level adds little to the typical step between
// neighbours, which therefore measures the noise alone.
double series_drift(const double *series, size_t count)
{
    enum { PARTS = 3, MIN_IN_PART = 2 };
    if (count / PARTS < MIN_IN_PART)
        return 1;
    double lowest = INFINITY;
    double highest = 0;
    for (size_t part = 0; part < PARTS; part++) {
        size_t start = count * part / PARTS;
        Estimate level = estimate_median(series + start, count * (part + 1) / PARTS - start);
        lowest = fmin(lowest, level.median);
        highest = fmax(highest, count / PARTS == MIN_IN_PART ? level.lo : level.median);
    }
    double noise = median_step(series, count);
    bool clear = lowest > 0 && highest > lowest * MIN_DRIFT_RATIO &&
                 highest - lowest > noise * MIN_DRIFT_IN_STEPS;
    return clear ? highest / lowest : 1;
}
