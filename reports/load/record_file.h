// Reads one results.json, of this release or an earlier one.
#pragma once

#include "reports/model/record.h"

// Each checks the record, and puts it in `arena`. An error is a RESULTS_ERROR.

// Its message goes on from the file's name, as in "is cut short".
Record *record_decode(const char *text, size_t length, Arena *arena, GError **error);
Record *record_load(const char *path, Arena *arena, GError **error);
// What the schema cannot say, such as that an index points at something. The caller frees the
// complaint, which is NULL if there is none.
char *record_complaint(const Record *record);
// Brings a record that an earlier release stored up to date.
void record_migrate(Record *record, Arena *arena);
