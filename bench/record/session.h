// What `run` and `check` share: options, devices, the record, and the entry for each case.
#pragma once

#include "bench/cases/selection.h"
#include "bench/check/expectations.h"
#include "bench/errors.h"
#include "bench/process/device_set.h"
#include "bench/process/outcomes.h"
#include "bench/record/progress.h"
#include "bench/record/results_writer.h"

typedef struct {
    const char *command;
    Selection selection;
    RigOptions rig_options;
    char *output, *dump, *tuning_path;
    bool resume;
    const char *cache;        // `run`: as named, or NULL
    const Expectations *gate; // `check`

    Rig rig;
    ResultsWriter *record;
    json_t *tuning;
    GPtrArray *notes;
    Progress progress;
    bool unclean; // a worker did not exit cleanly
} Session;

// Parses the command line with the options that both commands take, besides those in `context`.
// It checks them all and makes the output folder, but opens no device.
bool session_parse(Session *session, GOptionContext *context, GStrv arguments, GError **error);
void session_clear(Session *session);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Session, session_clear)

// Opens the devices that `cases` need.
bool session_open(Session *session, const GArray *cases, GError **error);
// Keeps the cases of the selection's shard, and records which it is.
void session_shard(Session *session, GArray *cases);
// Begins the record, and drops from `cases` those that a resumed run has done.
bool session_begin(Session *session, GArray *cases, GError **error);

// The request that begins `c` in a worker.
json_t *session_request(const Session *session, const Case *c);
// Records the case, and takes `outcome`.
bool session_add(Session *session, const Case *c, json_t *outcome, GError **error);

void session_mark_unclean(Session *session);
// The next request then goes to a fresh one.
void session_stop_workers(Session *session);
// Stops the workers, writes the files, prints the summary and returns the exit status.
int session_finish(Session *session, GError **error);
