// One or more records, merged, with all that follows from them. A Results owns all of it. Unknown
// numbers are NaN, unknown text is empty and never NULL, and text holds no control characters, but
// for the line ends of shaders.
#pragma once

#include "reports/model/record.h"
#include "reports/stats/median.h"

#define RESULTS_ERROR g_quark_from_static_string("gpgpu-bench-results-error")

// As in `for (EACH(const Result, result, cases))`, for a GPtrArray that the loop does not change.
// NOLINTBEGIN(bugprone-macro-parentheses): a type and a name cannot stand in brackets.
#define EACH(Type, item, list)                                                                     \
    Type *item, **item##_at = (Type **)(list)->pdata;                                              \
    (list)->len > 0 && item##_at < (Type **)(list)->pdata + (list)->len &&                         \
        (item = *item##_at, true);                                                                 \
    item##_at++
// NOLINTEND(bugprone-macro-parentheses)

// A list for each key, with keys and items in the order that they first come. `key_of` gives text
// to be freed, or NULL to leave the item out.
GPtrArray *group_by(const GPtrArray *items, char *(*key_of)(const void *item));

typedef enum {
    RESULTS_ERROR_UNREADABLE,
    RESULTS_ERROR_TRUNCATED,
    RESULTS_ERROR_MALFORMED,
    RESULTS_ERROR_NEWER_FORMAT,
} ResultsError;

typedef struct {
    const Round *const *rounds;
    size_t round_count;
    size_t samples; // of the dispatch, in all rounds
    Estimate ms[PHASE_COUNT];
    double (*round_ms)[PHASE_COUNT]; // the medians of each round, which rankings read many times
} Timing;

typedef struct Testbed Testbed;

// One case.
typedef struct {
    const Testbed *testbed;
    const DeviceRecord *device; // NULL if the backend had none
    CaseKey key;
    Outcome outcome; // has times and frames only if its status is accepted
    Gate gate;
    const char *reproduce;

    // The key's parameters and the outcome's tuning, as reports use them.
    const char *parameters, *tuning; // as name=value; the first leaves out `dist`
    const char *dist, *files, *kernel;
    const char *input_name; // of the user's files or kernel; no other input of the testbed has it
    Optional submit;        // a Submit, for ops that have steps
    double fps;

    Timing timing;
    double gelem_per_s, gb_per_s;
    double copy_ms, launch_ms; // the ceilings that apply
} Result;

// The cases of one problem at every size: only these may be compared with one another.
typedef struct {
    const char *label;
    GPtrArray *cases; // of Result, by size and then by backend
} ProblemGroup;

typedef struct {
    size_t cases, failures;
    size_t by_status[STATUS_COUNT], by_gate[GATE_COUNT];
} Tally;

// At most one device for each API, on one kind of host, under one build and one command. Shards
// of a run share a testbed; another device or driver makes another.
struct Testbed {
    unsigned number; // from 1
    bool is_check, partial, paired, in_browser;
    bool unclean; // a worker did not exit cleanly
    bool has_cases[BACKEND_COUNT];
    const char *tool, *commit, *host, *environment, *arguments, *started;
    double seconds;
    double drift; // the most that a sentinel's level moved, as a ratio; 1 if steady
    const DeviceRecord *devices[API_COUNT];
    GPtrArray *notes;     // of sentences
    GPtrArray *cases;     // of Result, as recorded
    GPtrArray *problems;  // of ProblemGroup, grouped by workload
    GPtrArray *workloads; // of names
    GHashTable *by_id;    // to Result
    GHashTable *descriptions, *shaders, *pieces;
    GPtrArray *ceilings; // of CeilingRecord
    GPtrArray *probes;   // of ProbeRecord
    GPtrArray *shards;
    Tally tally;
};

typedef struct {
    GPtrArray *testbeds;
    GPtrArray *records; // as they were read
    GPtrArray *files;   // the paths that they came from
    Arena *arena;
} Results;

Results *results_new(void);
void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

// Those of every testbed, in a new list.
GPtrArray *results_cases(const Results *results);
// Adds one that starts as `header`, with empty lists.
void results_add_testbed(Results *results, Testbed header);
void testbed_add_note(Testbed *testbed, const char *note);

bool device_is_software(const DeviceRecord *device);
// The device of Vulkan or, in a browser, of WebGPU; NULL if there is none.
const DeviceRecord *testbed_compute_device(const Testbed *testbed);
// Whether there is a device for both of its GPU APIs. Only then does `paired` mean anything.
bool testbed_has_all_apis(const Testbed *testbed);

typedef struct {
    BackendId ids[BACKEND_COUNT];
    unsigned count;
} BackendList;

// Those of the set `among` that get a row or a column. An opt-in backend, or one of another
// platform, does only where it ran.
BackendList testbed_backends(const Testbed *testbed, unsigned among);

bool result_ran(const Result *result);
bool result_fails(const Result *result);
bool result_is_launch_bound(const Result *result);
double result_copy_share(const Result *result);
// The gate's outcome where there is one, else the status.
const char *result_outcome(const Result *result);
// Why a case has no timing; `result` may be NULL.
const char *result_absence(const Result *result);

// The problem in words, less one parameter unless that is NULL. The caller frees it.
char *result_label(const Result *result, const char *left_out);
// The same, without the workload.
char *result_op_label(const Result *result, const char *left_out);
// An id, which has only the hash of a user's file, and then that file's name if there is one.
char *id_with_input(const char *id, const char *input_name);

static inline bool result_is_timed(const Result *result)
{
    return result && result->timing.ms[PHASE_DISPATCH].median > 0;
}

// For reading what all of its cases share.
static inline const Result *problem_first_case(const ProblemGroup *problem)
{
    return problem->cases->pdata[0];
}

// Its variants are ways to move data, so they are set against one another and not ranked by
// backend.
static inline bool problem_is_transfer(const ProblemGroup *problem)
{
    return g_str_equal(problem_first_case(problem)->key.op, "transfer");
}

static inline double giga_per_second(double amount, double ms)
{
    return amount / ms / 1e6;
}

// `rounds` is a list of Round, which must outlive the result.
Timing timing_of(const GPtrArray *rounds, Arena *arena);
void tally_add(Tally *tally, const Result *result);
