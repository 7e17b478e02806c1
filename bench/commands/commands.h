// The program's commands. `arguments` starts with the command's own name.
#pragma once

#include "bench/errors.h"
#include "reports/results.h"

// Each returns the exit status; if it sets `error`, that decides the status instead.
int command_devices(GStrv arguments, GError **error);
int command_list(GStrv arguments, GError **error);
int command_run(GStrv arguments, GError **error);
int command_check(GStrv arguments, GError **error);
int command_tune(GStrv arguments, GError **error);
int command_report(GStrv arguments, GError **error);
int command_ab(GStrv arguments, GError **error);
int command_compare(GStrv arguments, GError **error);
int command_history(GStrv arguments, GError **error);

// All of `main`.
int command_main(int argc, char **argv);

GOptionContext *new_option_context(const char *parameters, const char *summary,
                                   const char *examples);
// With --help, prints that and exits. What is not an option goes to `rest`, or is an error if
// `rest` is NULL.
bool parse_arguments(GOptionContext *context, GStrv arguments, GStrv *rest, GError **error);
void print_report_path(const char *folder, const char *name);
// Prints the results in brief, and where the report is.
void print_summary(const Results *results, const char *folder);
