// How one case went: what a worker finds, and the record keeps.
#pragma once

#include "reports/model/properties.h"

typedef enum {
    STATUS_PASS,
    STATUS_FAIL,
    STATUS_ERROR,
    STATUS_CRASH,
    STATUS_TIMEOUT,
    STATUS_FLAKE,
    STATUS_UNSUPPORTED,
    STATUS_SKIPPED,
    STATUS_UNCHECKED,
    STATUS_COUNT,
} Status;

bool status_is_failure(Status status);
bool status_is_accepted(Status status); // passed, or had nothing to be checked against

typedef enum {
    // The main phases, which a comparison judges.
    PHASE_DISPATCH,
    PHASE_UPLOAD,
    PHASE_READBACK,
    PHASE_SETUP,
    MAIN_PHASE_COUNT,
    // The parts of setup, which is stored only as these.
    PHASE_CONTEXT = MAIN_PHASE_COUNT,
    PHASE_COMPILE,
    PHASE_ALLOC,
    // Other measures of the dispatch.
    PHASE_DEVICE,
    PHASE_SUBMIT,
    PHASE_BATCHED,
    PHASE_COUNT,
} Phase;

// Each ends with NULL.
extern const char *const STATUS_NAMES[], *const PHASE_NAMES[];

// For an error that is no fault of the device.
typedef enum {
    ERROR_OF_DEVICE,
    ERROR_OF_KERNEL, // the user's does not compile
    ERROR_OF_OUTPUT, // a file could not be written
} ErrorKind;

// What one worker process measured, in milliseconds.
typedef struct {
    Numbers samples[PHASE_COUNT];
    uint64_t batch; // shared by the rounds of rivals that took turns with it; 0 if unknown
} Round;

// The median of the phase's samples; NaN if it has none.
double round_phase_ms(const Round *round, Phase phase);

// The steps of a plan that share a shader, or a kind if they have none.
typedef struct {
    const char *kind, *shader;
    double count, invocations;
    double registers, spills, shared_bytes, instructions, waves; // the worst that the driver gave
} StepSummary;

// A case run at a fixed rate.
typedef struct {
    double fps, count, missed, median_ms, p99_ms;
    double cpu_ms; // of one frame
    bool holds;
} Frames;

// A histogram or a grid, made small enough to draw.
typedef struct {
    const char *key; // in a record
    uint64_t width, height;
    Numbers values;
} Preview;

// One stage of a shader program, whole, as the driver got it.
typedef struct {
    const char *key;
    const char *file;  // of the step that used it
    const char *stage; // as a file's extension, such as "frag"
    const char *text;  // from a worker
    GPtrArray *pieces; // in a record: the keys of the pieces of that text, in order
} ShaderSource;

// docs/results.md says what each field holds.
typedef struct {
    Status status;
    const char *reason, *log;
    ErrorKind error_kind;
    const char *input_hash, *algorithm, *path, *plan_hash, *cache;
    Properties *tuning;
    GPtrArray *steps; // of StepSummary
    double passes, bytes, max_error, dropped, seconds, predicted_ms;
    GPtrArray *rounds; // of Round
    Frames *frames;
    // A record keeps the rest apart, by key.
    Preview *preview, *expected;
    Preview *difference; // unsigned: all that 0.1.0 kept of what was expected
    GPtrArray *sources;  // of ShaderSource; may be NULL
} Outcome;

extern const Schema OUTCOME_SCHEMA, ROUND_SCHEMA, PREVIEW_SCHEMA, STEP_SUMMARY_SCHEMA,
    SHADER_SOURCE_SCHEMA;

Outcome *outcome_new(Status status, const char *reason, Arena *arena);

// The median dispatch of its first round; NaN if it was not timed.
double outcome_dispatch_ms(const Outcome *outcome);
// The most `registers` and `spills`, and the fewest `waves`, of any step; NaN where none has them.
StepSummary outcome_worst_shader(const Outcome *outcome);
