#include "reports/stats/student.h"

#include "reports/stats/median.h"

#include <glib.h>
#include <math.h>

enum { MAX_TERMS = 500, MAX_STEPS = 50, TRIMMED_PART = 5 };
#define ROUNDING 1e-12
#define MIN_FREEDOM 0.9
#define SETTLED_STEP 1e-7 // the next would be its square

static double log_beta(double a, double b)
{
    int sign = 0;
    return lgamma_r(a, &sign) + lgamma_r(b, &sign) - lgamma_r(a + b, &sign);
}

// The regularised incomplete beta function, by its continued fraction (DLMF 8.17.22).
static double incomplete_beta(double x, double a, double b)
{
    if (x > (a + 1) / (a + b + 2))
        return 1 - incomplete_beta(1 - x, b, a);
    double fraction = 1;
    double numerators = 1;
    double denominators = 0;
    for (int term = 1; term < MAX_TERMS; term++) {
        double m = floor(term / 2.0);
        double d =
            x * (term % 2 ? -(a + m) * (a + b + m) : m * (b - m)) / ((a + term - 1) * (a + term));
        numerators = 1 + d / numerators;
        denominators = 1 / (1 + d * denominators);
        fraction *= numerators * denominators;
        if (fabs(numerators * denominators - 1) < 1e-14)
            break;
    }
    return exp(a * log(x) + b * log1p(-x) - log_beta(a, b)) / (a * fraction);
}

double student_tail(double t, double freedom)
{
    return incomplete_beta(freedom / (freedom + t * t), freedom / 2, 0.5) / 2;
}

// Newton's method, on the logarithms of t and of the tail. That curve is concave, so it converges;
// the steps are bounded only so that the tail cannot underflow on the way.
double student_quantile(double tail, double freedom)
{
    double scale = exp(-log_beta(freedom / 2, 0.5)) / sqrt(freedom);
    double t = 2;
    double step = 1;
    for (int i = 0; i < MAX_STEPS && fabs(step) > SETTLED_STEP; i++) {
        double now = student_tail(t, freedom);
        double density = scale * pow(1 + t * t / freedom, -(freedom + 1) / 2);
        step = log(now / tail) * now / (t * density);
        t *= exp(CLAMP(step, -1, 1));
    }
    return t;
}

double summary_margin(Summary summary, double alpha)
{
    if (isnan(summary.error))
        return NAN;
    // Rivals mostly have as many rounds as the last pair had.
    static struct {
        double alpha, freedom, t;
    } last;
    if (alpha != last.alpha || summary.freedom != last.freedom)
        last.t = student_quantile(alpha / 2, summary.freedom);
    last.alpha = alpha;
    last.freedom = summary.freedom;
    return summary.bias + summary.error * last.t;
}

Summary summary_with_count(Summary summary, size_t count)
{
    double growth = (double)count / (double)summary.count;
    summary.error /= sqrt(growth);
    summary.freedom *= growth;
    summary.count = count;
    return summary;
}

typedef struct {
    double value, share;
} Weighted;

static Weighted *sort_weighted(const double *values, const double *weights, size_t count)
{
    Weighted *items = g_new(Weighted, count);
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        items[i] = (Weighted){.value = values[i], .share = weights ? weights[i] : 1};
        total += items[i].share;
    }
    for (size_t i = 0; i < count; i++)
        items[i].share /= total;
    qsort(items, count, sizeof *items, compare_doubles);
    return items;
}

Summary summary_trimmed(const double *values, const double *weights, size_t count)
{
    if (count == 0)
        return (Summary){.centre = NAN, .error = NAN};
    g_autofree Weighted *items = sort_weighted(values, weights, count);
    size_t cut_count = count / TRIMMED_PART;
    double cut = (double)cut_count / (double)count;
    double centre = 0;
    double least = INFINITY;
    double greatest = -INFINITY;
    double below = 0;
    for (const Weighted *item = items; item < items + count; item++) {
        double kept = fmin(below + item->share, 1 - cut) - fmax(below, cut);
        below += item->share;
        if (kept > ROUNDING) {
            centre += item->value * kept / (1 - 2 * cut);
            least = fmin(least, item->value);
            greatest = item->value;
        }
    }

    // The spread is that of the values with each one cut replaced by its nearest kept neighbour.
    double mean = 0;
    double squared_shares = 0;
    for (size_t i = 0; i < count; i++) {
        items[i].value = CLAMP(items[i].value, least, greatest);
        mean += items[i].share * items[i].value;
        squared_shares += pow(items[i].share, 2);
    }
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += pow(items[i].share * (items[i].value - mean), 2);
    double freedom = (1 - 2 * cut) / squared_shares - 1;
    double error = sqrt(squares * (freedom + 1) / freedom) / (1 - 2 * cut);
    return (Summary){.centre = centre,
                     .error = freedom > MIN_FREEDOM ? error : NAN,
                     .freedom = freedom,
                     .count = count};
}

Summary summary_trimmed_difference(const double *a, size_t a_count, const double *b, size_t b_count)
{
    Summary first = summary_trimmed(a, NULL, a_count);
    Summary second = summary_trimmed(b, NULL, b_count);
    double error = combine_errors(first.error, second.error);
    double freedom = first.freedom + second.freedom;
    if (error > 0)
        freedom = pow(error, 4) /
                  (pow(first.error, 4) / first.freedom + pow(second.error, 4) / second.freedom);
    return (Summary){.centre = second.centre - first.centre,
                     .error = error,
                     .freedom = freedom,
                     .count = MIN(a_count, b_count)};
}

// hypot would raise the glibc that the bundle needs from 2.34 to 2.35.
double combine_errors(double a, double b)
{
    return sqrt(a * a + b * b);
}
