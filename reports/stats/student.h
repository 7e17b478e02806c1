// Estimates whose error follows Student's t distribution.
#pragma once

#include <stddef.h>

typedef struct {
    double centre;  // NaN if there are no values
    double error;   // the standard error; NaN if there are too few
    double freedom; // the degrees of freedom
    double bias;    // the most that it may be off in a way that more values would not show
    size_t count;   // the values behind it; for a difference, those of the smaller side
} Summary;

// P(T > t), for t >= 0.
double student_tail(double t, double freedom);
// The t that leaves `tail` above it, for a tail up to one half.
double student_quantile(double tail, double freedom);

// Half the width of the interval that misses the true value with probability `alpha`.
double summary_margin(Summary summary, double alpha);

// What it would be with `count` values, if the estimate and the spread stayed as they are.
Summary summary_with_count(Summary summary, size_t count);

// The mean with a fifth of the values cut from each end, and its error after Tukey and McLaughlin.
// With `weights` it cuts that share of the weight, and has the freedom of their effective number.
Summary summary_trimmed(const double *values, const double *weights, size_t count);
// The trimmed mean of `b` less that of `a`, by Yuen's test.
Summary summary_trimmed_difference(const double *a, size_t a_count, const double *b,
                                   size_t b_count);

// The standard error of a sum or difference of two independent values.
double combine_errors(double a, double b);
