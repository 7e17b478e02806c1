// Turns one results.json record into the model, checking it on the way.
#pragma once

#include "reports/model/results.h"

// Gives a new reference to case `index`, or NULL if it is not JSON. Several threads call it.
typedef json_t *(*CaseGetter)(const void *source, size_t index);

typedef struct {
    CaseGetter get;
    const void *source;
    size_t count;
} CaseSource;

// Adds `record` to `results`. If `cases` is not NULL, it stands for the record's own list.
// After an error, `results` is fit only to be freed.
bool record_read(Results *results, json_t *record, const CaseSource *cases, GError **error);
