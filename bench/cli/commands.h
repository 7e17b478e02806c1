// The program's commands. `arguments` starts with the command's own name.
#pragma once

#include "bench/errors.h"
#include "bench/input/options.h"
#include "reports/analysis/gate.h"
#include "reports/load/results_reader.h"

// Each returns the exit status; if it sets `error`, that decides the status instead.
int command_devices(GStrv arguments, GError **error);
int command_list(GStrv arguments, GError **error);
int command_run(GStrv arguments, GError **error);
int command_check(GStrv arguments, GError **error);
int command_tune(GStrv arguments, GError **error);
int command_export(GStrv arguments, GError **error);
int command_report(GStrv arguments, GError **error);
int command_ab(GStrv arguments, GError **error);
int command_compare(GStrv arguments, GError **error);
int command_history(GStrv arguments, GError **error);

// All of `main`.
int command_main(int argc, char **argv);

int judgement_status(Judgement judgement);
void print_notes(const GPtrArray *notes);
void print_report_path(const char *folder, const char *name);
// Prints the results in brief, and where the report is unless `folder` is NULL.
void print_summary(const Results *results, const char *folder);
