// Results as typed data. A Results owns all of it. Unknown numbers are NaN, unknown text is empty
// and never NULL, and text holds no control characters, but for the line ends of shaders.
#pragma once

#include "backends/backend_table.h"
#include "reports/load/load.h"
#include "reports/stats/median.h"

#include <stdint.h>

typedef enum {
    GATE_BY_STATUS,
    GATE_EXPECTED_FAILURE,
    GATE_KNOWN_FLAKE,
    GATE_UNEXPECTED_PASS,
    GATE_REQUIRED,
    GATE_COUNT,
} Gate;

// How the steps of a multi-step op reach the device.
typedef enum {
    SUBMISSION_NONE,
    SUBMISSION_ONCE,
    SUBMISSION_EACH,
    SUBMISSION_READBACK,
    SUBMISSION_COUNT,
} Submission;

// The phases in the order that they happen, then other measures of the dispatch.
typedef enum {
    METRIC_CONTEXT,
    METRIC_COMPILE,
    METRIC_ALLOC,
    METRIC_UPLOAD,
    METRIC_DISPATCH,
    METRIC_READBACK,
    METRIC_DEVICE,
    METRIC_SUBMIT,
    METRIC_BATCHED,
    METRIC_COUNT,
    METRIC_PHASE_COUNT = METRIC_DEVICE,
} Metric;

// Each list of names ends with NULL.
extern const char *const STATUS_NAMES[], *const GATE_NAMES[], *const METRIC_NAMES[];
extern const char *const SUBMISSION_NAMES[];

typedef struct {
    const double *values;
    size_t count;
} Numbers;

// What one worker process measured.
typedef struct {
    Numbers samples[METRIC_COUNT];
} Round;

typedef struct {
    const Round *rounds;
    size_t round_count;
    size_t samples; // of the dispatch, in all rounds
    Estimate ms[METRIC_COUNT];
} Timing;

typedef struct {
    const char *name, *driver, *uuid, *kind, *limits, *capabilities;
} DeviceRecord;

typedef struct {
    size_t width, height;
    const double *values;
} Preview;

typedef struct {
    const char *kind, *shader;
    double count, invocations;
} PlanStep;

// A case run at a fixed rate.
typedef struct {
    double count, missed, median_ms, p99_ms;
    double cpu_ms; // of one frame
    bool holds;
} Frames;

typedef struct Testbed Testbed;

// One case.
typedef struct {
    const Testbed *testbed;
    const DeviceRecord *device; // NULL if the backend had none
    const char *id, *workload, *op, *variant, *type;
    BackendId backend;
    uint64_t n;
    const char *dist, *files, *kernel;
    const char *parameters; // all but `dist`, as name=value
    double range_lo, range_hi;
    bool has_grid;
    Submission submission;
    double fps;

    Status status;
    Gate gate;
    const char *reason, *reproduce;
    double max_error, dropped;
    const Preview *preview, *difference; // or NULL

    const char *input_hash, *algorithm, *tuning, *path, *plan_hash, *cache;
    const PlanStep *steps;
    size_t step_count;
    double passes, bytes, seconds;

    Timing timing;
    const Frames *frames; // or NULL
    double gelem_per_s, gb_per_s;
    double copy_ms, launch_ms; // the ceilings that apply
} Result;

// The cases of one problem at every size: only these may be compared with one another.
typedef struct {
    const char *label;
    GPtrArray *cases; // of Result, by size and then by technique
} Family;

typedef struct {
    BackendId backend;
    bool is_copy; // or else an empty dispatch
    double bytes, ms;
} Ceiling;

typedef struct {
    BackendId backend;
    const char *name, *question, *answer;
} ProbeRecord;

typedef struct {
    size_t cases, failures;
    size_t by_status[STATUS_COUNT], by_gate[GATE_COUNT];
} Tally;

// At most one device for each API, on one kind of host, under one build and one command. Shards
// of a run share a testbed; another device or driver makes another.
struct Testbed {
    unsigned number; // from 1
    bool is_check, partial, paired;
    bool unclean; // a worker did not exit cleanly
    bool has_gles_compute;
    const char *tool, *commit, *host, *environment, *arguments, *started;
    double seconds;
    double drift; // the most that a sentinel's level moved, as a ratio; 1 if steady
    const DeviceRecord *devices[API_COUNT];
    GPtrArray *notes;     // of sentences
    GPtrArray *cases;     // of Result, as recorded
    GPtrArray *families;  // of Family, grouped by workload
    GPtrArray *workloads; // of names
    GHashTable *by_id;    // to Result
    GHashTable *descriptions, *shaders;
    GArray *ceilings, *probes, *shards;
    Tally tally;
};

struct Results {
    GPtrArray *testbeds;
    GPtrArray *files;  // the paths that were read
    GPtrArray *arenas; // of Arena, which hold the cases and the text
};

bool device_is_software(const DeviceRecord *device);
bool testbed_is_software(const Testbed *testbed);
bool testbed_is_unpaired(const Testbed *testbed);
bool testbed_fails(const Testbed *testbed);
// Whether a case was judged; one on a GPU, if any was to be.
bool testbed_is_judged(const Testbed *testbed);
// gles-compute is opt-in, so it gets a row or a column only where it ran.
bool testbed_shows(const Testbed *testbed, BackendId backend);
// How many GPU techniques are shown. They come first.
unsigned testbed_contenders(const Testbed *testbed);

typedef struct {
    const char *names[BACKEND_COUNT + 1]; // ends with NULL
} BackendNames;

BackendNames testbed_shown_names(const Testbed *testbed);

bool status_is_accepted(Status status); // passed, or had nothing to be checked against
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

static inline bool result_is_timed(const Result *result)
{
    return result && result->timing.ms[METRIC_DISPATCH].median > 0;
}

// Any case of a family tells what all of them share.
static inline const Result *family_first(const Family *family)
{
    return family->cases->pdata[0];
}

// Its variants are ways to move data, so they are set against one another and not ranked by
// backend.
static inline bool family_compares_transfers(const Family *family)
{
    return g_str_equal(family_first(family)->op, "transfer");
}

static inline double giga_per_second(double amount, double ms)
{
    return amount / ms / 1e6;
}

// Computes the estimates from the rounds.
void timing_summarise(Timing *timing);
void tally_add(Tally *tally, const Result *result);
