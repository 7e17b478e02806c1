// Which backend is fastest. Only cases of one problem at one size are ever compared.
#pragma once

#include "reports/model/results.h"

// The cases of a problem that have one size.
typedef struct {
    uint64_t n;
    const Result *const *cases;
    size_t count;
} SizeGroup;

// Steps through the sizes in rising order, starting from a zeroed SizeGroup.
bool problem_next_size(const ProblemGroup *problem, SizeGroup *group);
// Empty if the problem has no case of that size.
SizeGroup problem_at_size(const ProblemGroup *problem, uint64_t n);
// The fastest variant; failing that, a case that shows why none was timed; failing that, NULL.
const Result *size_group_best(SizeGroup group, BackendId backend);
const Result *size_group_variant(SizeGroup group, BackendId backend, const char *variant);

typedef struct {
    const Result *winner;     // NULL if none was timed
    bool tied[BACKEND_COUNT]; // the winner, and all within the noise of it
} Winners;

typedef struct {
    const ProblemGroup *problem;
    SizeGroup group;
    const Result *best[BACKEND_COUNT];
    Winners overall;            // of the GPU backends
    Winners without_compute;    // of those that use no compute shaders
    const Result *with_compute; // the fastest of the others; NULL if none was timed
} Ranking;

typedef struct {
    Ranking usual; // at the largest size where the most GPU backends were timed
    // On the distribution that is hardest on the winner, and on the usual one at that same size.
    // `worst.problem` is NULL if no other distribution ran.
    Ranking worst, usual_beside_worst;
} Verdict;

// A Verdict for each problem of a run; those that differ only in distribution share one.
GPtrArray *testbed_verdicts(const Testbed *testbed);

static inline Estimate dispatch_ms(const Result *result)
{
    return result->timing.ms[PHASE_DISPATCH];
}
