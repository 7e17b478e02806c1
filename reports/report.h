// The outputs that are computed from results.
#pragma once

#include "reports/results.h"

// Writes results.csv, report.html and summary.md, and junit.xml if any results are from `check`.
// Makes the folder if need be, and replaces each file atomically.
bool report_write(const Results *results, const char *folder, GError **error);

// The summary as plain text within 100 columns, commands apart. The caller frees it.
char *report_terminal(const Results *results);
