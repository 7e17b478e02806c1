// Tuning files: for each workload and backend, the algorithm and parameters that `tuned` takes.
#pragma once

#include "bench/cases/case.h"

enum { TUNING_FORMAT = 1 };

// Checks every name and value in the file.
json_t *tuning_load(const char *path, GError **error);
// The name of the API's device that the file was made on, or "". `tuning` may be NULL.
const char *tuning_device(const json_t *tuning, ApiId api);
// The key of a case's entry. The caller frees it.
char *tuning_cell(const Case *c);
// The file's entry for a case of `tuned`, or NULL. `tuning` may be NULL.
json_t *tuning_for(const json_t *tuning, const Case *c);

// An entry that puts `choice` in place of the algorithm called `replaces`.
json_t *tuning_entry(const Choice *choice, const char *replaces);
// Changes `choice` as the entry says, if it is the algorithm that the entry replaces: a problem
// that calls for another, such as a histogram of many bins, is not what was tuned.
void tuning_apply(const json_t *entry, const Case *c, Choice *choice);
