// The outputs that are computed from results.
#pragma once

#include "reports/model/results.h"

#define REPORT_FILES                                                                               \
    "results.csv", "verdicts.csv", "report.html", "summary.md", "junit.xml", "failures.csv"

// Writes those files, each whole or not at all. verdicts.csv is for results of `run` alone, and the
// last two for those of `check`.
bool report_write(const Results *results, const char *folder, GError **error);

// The summary as plain text within 100 columns, commands apart. The caller frees it.
char *report_terminal(const Results *results);
