// Results in the formats of other tools.
#pragma once

#include "reports/model/results.h"

typedef enum { EXPORT_GOOGLE_BENCHMARK, EXPORT_GITHUB_ACTION_BENCHMARK } ExportFormat;

// Ends with NULL.
extern const char *const EXPORT_NAMES[];

// JSON text, which the caller frees.
char *results_export(const Results *results, ExportFormat format);
