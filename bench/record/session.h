// Cases on their way into one record: its devices, each case's request and entry, and the progress.
#pragma once

#include "bench/process/device_set.h"
#include "bench/record/progress.h"
#include "bench/record/results_writer.h"
#include "bench/record/tuning_file.h"

typedef struct {
    // Each of these may be left out.
    bool resume;
    const char *dump, *cache, *tuning_path;
    const TuningFile *tuning;
    // A number that changes with whatever is expected of that case.
    int (*expectations_of)(const void *expectations, const char *id);
    const void *expectations;

    DeviceSet devices;
    ResultsWriter *writer;
    Progress progress;
    char *shader_cache;
} Session;

void session_clear(Session *session);

// Begins the record once the devices are open, and drops from `cases` those that a resumed run has
// done.
bool session_begin(Session *session, GArray *cases, GError **error);

// Adds the session's dump folder and tuning to the request that begins `c`.
void session_fill_request(const Session *session, const Case *c, Request *request);
bool session_add(Session *session, const Case *c, const Outcome *outcome, Gate gate,
                 GError **error);
// For an id that stands for no case of this build.
bool session_add_id(Session *session, const char *id, const Outcome *outcome, Gate gate,
                    GError **error);

// The next request then goes to a fresh worker. One that does not exit cleanly fails the record.
void session_stop_workers(Session *session, WorkerPool *pool);
// The same for the session's own pool. The next workers keep compiled shaders in a cache, or do
// not. The cache starts empty, so the first to use it still compile all for themselves.
void session_renew_workers(Session *session, bool cached);
