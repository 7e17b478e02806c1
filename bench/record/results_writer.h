// results.json as it grows. Each entry also goes to a journal at once, so that nothing finished is
// lost however the program ends.
#pragma once

#include "bench/cases/case.h"
#include "reports/load/results_reader.h"

typedef struct ResultsWriter ResultsWriter;

// The fields that say which build this is and where it runs: `tool`, `host` and `environment`.
json_t *record_origin(void);

// Starts a record of `command` in `folder`, which is made if need be, and claimed. With no
// folder it makes a new one under results/. No file in it is touched yet.
ResultsWriter *record_new(const char *command, GStrv arguments, const char *folder, GError **error);
void record_free(ResultsWriter *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultsWriter, record_free)

const char *record_folder(const ResultsWriter *record);
// The record itself, for the fields that are set before it begins.
json_t *record_json(const ResultsWriter *record);
// For a record of another build's work. It then holds no shader sources, which would be ours.
void record_set_origin(ResultsWriter *record, json_t *origin);
void record_note(ResultsWriter *record, const char *note);

// Decides which finished cases a resumed run keeps.
typedef struct {
    bool (*still_holds)(const json_t *entry, const void *data);
    const void *data;
} Resumption;

// Moves the folder's earlier results aside, and opens the journal. With `resumption` it first takes
// over their entries, and fails if they came from another command or other devices.
bool record_begin(ResultsWriter *record, const Resumption *resumption, GError **error);
// The entry of a finished case, or NULL.
json_t *record_find(const ResultsWriter *record, const char *id);

// Takes `entry`, for the list called `cases`, `ceilings`, `sentinel` or `probes`. A case
// that is there already gains the entry's rounds.
bool record_add(ResultsWriter *record, const char *list, json_t *entry, GError **error);

// Writes results.json and the reports, and returns the results. The journal stays only if the
// run is `partial`.
Results *record_finish(ResultsWriter *record, bool partial, GError **error);
