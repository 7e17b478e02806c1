// Stored results, read and merged. reports/model.h shows what is inside them.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

enum { RESULTS_FORMAT = 1, MAX_SHARDS = 10000 };
#define RESULTS_FILE "results.json"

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

const char *status_name(Status status);
bool status_from_name(const char *name, Status *status);
bool status_is_failure(Status status);

// One part of a run that was split.
typedef struct {
    unsigned index, count; // the index counts from 1
    const char *selection; // a hash of what was split, and how
} Shard;

#define RESULTS_ERROR results_error_quark()
GQuark results_error_quark(void);

typedef enum {
    RESULTS_ERROR_UNREADABLE,
    RESULTS_ERROR_TRUNCATED,
    RESULTS_ERROR_MALFORMED,
    RESULTS_ERROR_NEWER_FORMAT,
} ResultsError;

typedef struct Results Results;

// Copies what it needs from `record`.
Results *results_from_json(json_t *record, GError **error);
// `paths` ends with NULL. Each is a results file, or a folder that holds results.json.
Results *results_load(const char *const *paths, GError **error);
void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

typedef enum {
    GATE_PASSED,
    GATE_FAILED,
    GATE_NOT_JUDGED, // nothing failed, but no case was judged, or only the CPU baseline was
} GateResult;

// Judges what is there, whether or not that is all.
GateResult results_gate(const Results *results);
// Whether no shard is missing, and none was interrupted.
bool results_are_whole(const Results *results);
