// Which algorithm and parameters `tuned` takes, for one workload on one backend.
#pragma once

#include "bench/cases/case.h"
#include "reports/model/properties.h"

typedef struct {
    const char *cell; // workload/backend, in a file
    const char *algorithm;
    Properties *parameters;
    const char *replaces; // empty for whichever algorithm `tuned` would take
    const char *measured_on;
    double gain; // over the default
} TuningEntry;

extern const Schema TUNING_ENTRY_SCHEMA;

// Whether `tuned` could stand for it, in the hope of being faster than `textbook`.
bool variant_is_candidate(const Variant *variant, BackendId backend);

// The caller frees it.
char *tuning_cell(const Op *op, BackendId backend);
// The knobs by name.
Properties *choice_parameters(const Choice *choice, Arena *arena);
TuningEntry *tuning_entry_new(const Choice *choice, Arena *arena);

// Checks every name and value.
bool tuning_entry_read(const TuningEntry *entry, const Op *op, BackendId backend, Choice *choice,
                       GError **error);
// Changes `choice` as the entry says, if it is the algorithm that the entry replaces: a problem
// that calls for another, such as a histogram of many bins, is not what was tuned.
void tuning_apply(const TuningEntry *entry, const Case *c, Choice *choice);
