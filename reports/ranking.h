// Which technique is fastest. Only cases of one problem at one size are ever compared.
#pragma once

#include "reports/model.h"

// The cases of a family that have one size.
typedef struct {
    uint64_t n;
    const Result *const *cases;
    size_t count;
} Heat;

// Steps through the sizes in rising order, starting from a zeroed Heat.
bool family_next_heat(const Family *family, Heat *heat);
// Empty if the family has no case of that size.
Heat family_heat(const Family *family, uint64_t n);
// The fastest variant; failing that, a case that shows why none was timed; failing that, NULL.
const Result *heat_best(Heat heat, Technique technique);
const Result *heat_variant(Heat heat, Technique technique, const char *variant);

typedef struct {
    const Result *winner;       // NULL if none was timed
    bool tied[TECHNIQUE_COUNT]; // the winner, and all within the noise of it
} Podium;

typedef struct {
    const Family *family;
    Heat heat;
    const Result *best[TECHNIQUE_COUNT];
    Podium overall;             // of the GPU techniques
    Podium without_compute;     // of fragment, feedback and scatter
    const Result *with_compute; // the faster of vulkan and gles-compute; NULL if neither was timed
} Standing;

Standing standing_at(const Family *family, uint64_t n);

static inline const Testbed *standing_testbed(const Standing *standing)
{
    return family_first(standing->family)->testbed;
}

typedef struct {
    Standing usual; // at the largest size where the most GPU techniques were timed
    // On the distribution that is hardest on the winner, and on the usual one at that same size.
    // `worst.family` is NULL if no other distribution ran.
    Standing worst, usual_beside_worst;
} Verdict;

// A Verdict for each problem of a run; those that differ only in distribution share one.
GArray *testbed_verdicts(const Testbed *testbed);

static inline Estimate dispatch_ms(const Result *result)
{
    return result->timing.ms[METRIC_DISPATCH];
}
