// Which backend is fastest. Only cases of one problem at one size are ever compared.
#pragma once

#include "reports/analysis/costs.h"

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
// The variant that stands for the backend: `tuned`, unless another is shown to cost less.
// Failing that, a case that shows why none was timed; failing that, NULL.
const Result *size_group_cheapest(SizeGroup group, BackendId backend, Situation situation);
// The same with resident data.
const Result *size_group_best(SizeGroup group, BackendId backend);
const Result *size_group_variant(SizeGroup group, BackendId backend, const char *variant);

typedef struct {
    const Result *winner; // the unbeaten one that costs least; NULL if none was timed
    unsigned unbeaten;    // a bit for each backend than which no rival is faster
    bool is_open;         // there are several, and they are not known to tie
} Winners;

typedef struct {
    const ProblemGroup *problem;
    SizeGroup group;
    Situation situation;
    const Result *best[BACKEND_COUNT];
    // The first over the second. The count is 0 unless they are two backends that both have a cost.
    Change pairs[BACKEND_COUNT][BACKEND_COUNT];
    Winners overall;         // of the GPU backends
    Winners without_compute; // of those that use no compute shaders
} Ranking;

Ranking ranking_at(const ProblemGroup *problem, uint64_t n, Situation situation);
// The best case of each backend in the set, in a new list.
GPtrArray *ranking_cases(const Ranking *ranking, unsigned backends);

// The CPU over the GPU's winner. It is `faster` only if it beats every GPU backend, and `slower` if
// any beats it.
Change cpu_against_gpu(const Ranking *ranking);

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
