// The outputs that are computed from results.
#pragma once

#include "reports/model/results.h"

#define REPORT_FILES "results.csv", "report.html", "summary.md", "junit.xml", "failures.csv"

// Writes those files, the last two for results of `check` alone, each whole or not at all.
bool report_write(const Results *results, const char *folder, GError **error);

// The summary as plain text within 100 columns, commands apart. The caller frees it.
char *report_terminal(const Results *results);
