// Takes over what an earlier run left in the folder. A finished case stands only under the
// conditions that it was judged in.
#pragma once

#include "bench/cases/tuning.h"
#include "bench/record/results_writer.h"

// All that could change a case's status, besides the case itself and its device.
typedef struct {
    bool validate;
    const char *cache;
    const TuningEntry *tuning;
    const Properties *environment;
    int expectations; // see expectations_rules
    double timeout_s;
} Conditions;

// The caller frees it.
char *conditions_hash(Conditions conditions, const Case *c, Status status);

// Fills the writer from the folder's journal, or else its results.json, or else with nothing. Fails
// if they came from another command, build or device.
bool resume_record(ResultsWriter *writer,
                   bool (*still_holds)(const CaseRecord *entry, const void *data), const void *data,
                   GError **error);
