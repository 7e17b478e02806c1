// What a command and its workers say to each other: one line of JSON each way. `ab` drives the
// workers of other builds, so fields may be added but never changed.
#pragma once

#include "backends/export.h"
#include "bench/cases/case_id.h"
#include "bench/execute/sampling.h"

enum { WORKER_PROTOCOL = 1 };

typedef enum {
    REQUEST_IDENTIFY,  // gives `origin`
    REQUEST_ENUMERATE, // takes the API of `device`; gives `devices`
    REQUEST_OPEN,      // takes `device`; gives `device`
    REQUEST_PROBE,     // takes `backend`; gives `probes`
    REQUEST_BEGIN,  // takes a case; gives `outcome`, or if it is to be timed `held_bytes`, and its
                    // first dispatch as `ms`
    REQUEST_SAMPLE, // gives `more`
    REQUEST_REPEAT, // takes `phase` and `turn_ms`; gives `ms`
    REQUEST_END,    // gives `outcome`
    REQUEST_CLAIMS, // takes `backend`; gives `probes`, as try_claims does
    REQUEST_EXPORT, // takes a case, `target`, and its folder as `dump`; gives `outcome`
} RequestKind;

typedef struct {
    ApiId api;
    Optional index;
    bool minimum_limits, validate;
    const char *disable;      // features, joined by commas
    double evicted_bytes;     // if not 0, prepares to empty the caches by reading up to this many
    const char *shader_cache; // a folder; without one, nothing is cached
} DeviceRequest;

// A case on its way to a worker.
typedef struct {
    CaseKey key;
    const char *file_hash;
    GPtrArray *kernel;   // its options
    const char *library; // its --cpu file, compiled
} CaseMessage;

typedef struct {
    double protocol;
    RequestKind kind;
    Optional core; // to stay on until the next request
    DeviceRequest device;
    BackendId backend;
    const char *handle; // names a case from its beginning to its end

    // See CaseOptions.
    CaseMessage *c;
    const TuningEntry *tuning;
    const TimingRules *timing;
    double limit_ms;
    const char *dump, *keep;
    ExportTarget target;
    bool is_last; // the next case goes to another worker, so this one need keep no large input

    Phase phase;
    double turn_ms;
} Request;

typedef struct {
    const char *error;
    Origin origin;
    GPtrArray *devices; // of DeviceRecord
    DeviceRecord *device;
    GPtrArray *probes; // of ProbeRecord
    double held_bytes;
    bool more;
    Numbers ms;
    Outcome *outcome;

    // Not sent.
    bool failed;     // the worker gave no reply or an error, and `outcome` says which
    const char *log; // what it printed meanwhile; any `outcome` has that too
} Reply;

extern const Schema REQUEST_SCHEMA, REPLY_SCHEMA;

Request begin_request(const Case *c, Arena *arena);
// All of the case but its kernel.
bool case_from_message(const CaseMessage *message, Case *c, GError **error);
