// The verdict on the ratio of two times. Gates and rankings both come from here.
#pragma once

#include "reports/stats/student.h"

#include <stdbool.h>

// Noise between processes has reached 3.4 times, so a ratio past this one needs no interval.
#define BEYOND_NOISE_RATIO 4.0

typedef enum { VERDICT_UNDECIDED, VERDICT_SAME, VERDICT_SLOWER, VERDICT_FASTER } ChangeVerdict;

// Ends with NULL.
extern const char *const VERDICT_NAMES[];

typedef struct {
    ChangeVerdict verdict;
    double ratio, lo, hi; // new over old; NaN where unknown
    size_t count;         // the processes a side behind it
    size_t needed;        // if undecided, about how many would settle it; 0 if too many
} Change;

// `log_ratio` estimates the logarithm of new over old.
Change change_judge(Summary log_ratio, double alpha, double threshold);
// The same, without working out `needed`.
Change change_test(Summary log_ratio, double alpha, double threshold);
// Decides an undecided change whose ratio passes BEYOND_NOISE_RATIO.
Change change_beyond_noise(Change change, double old_ms, double new_ms, double threshold);
bool change_has_interval(Change change);

// By how much a time near the clock's resolution may be off; 1 for longer ones, and for NaN.
double short_time_factor(double ms);
// Whether `ratio` times `base_ms` is more than `factor` times it, and passes the threshold. Times
// near the clock's resolution need more. `base_ms` may be NaN.
bool ratio_exceeds(double ratio, double base_ms, double factor, double threshold);
