// Turns stored records into Results.
#pragma once

#include "reports/model/results.h"

// `paths` ends with NULL. Each is a results file, or a folder that holds results.json.
Results *results_load(const char *const *paths, GError **error);

// For a record that is no file. It must outlive the results, or be in their arena.
void results_add_record(Results *results, const Record *record);
// Computes what depends on all of the cases, once every record is in.
void results_finish(Results *results);
