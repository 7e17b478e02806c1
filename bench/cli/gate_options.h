// What the commands that judge changes share: their options, and how a comparison ends.
#pragma once

#include "reports/regression/compare/diff.h"

typedef struct {
    const char *threshold;
    GStrv phases;
} GateOptions;

void gate_options(GOptionContext *context, GateOptions *options);
bool gate_options_read(const GateOptions *options, GateRules *rules, GError **error);

// Prints the comparison, writes its files if `folder` is not NULL, and returns the exit status.
int present_diff(const RunDiff *diff, const char *folder, GError **error);
