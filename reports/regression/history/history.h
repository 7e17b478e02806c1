// Runs kept over time in a folder of plain files, and the changes in them.
#pragma once

#include "reports/regression/gate_rules.h"

enum { HISTORY_FORMAT = 1 };

// Adds one file for each testbed. A NULL `commit` or `date` is taken from the results. Adding the
// same again changes nothing, and any number of processes may add at once.
bool history_add(const char *folder, const Results *results, const char *commit, const char *date,
                 GError **error);

typedef struct History History;

// Reads the folder and finds the changes.
History *history_load(const char *folder, GateRules rules, GError **error);
void history_free(History *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)

// The changes for the worse that still hold and that nobody has accepted.
size_t history_regressions(const History *history);
Judgement history_judgement(const History *history);

// Accepts the regressions whose range holds `commit`, which may be abbreviated, in the cases that
// match the glob. Returns how many, or 0 with an error.
size_t history_accept(const History *history, const char *commit, const char *glob,
                      const char *reason, GError **error);

// The caller frees the text.
char *history_terminal(const History *history);

#define HISTORY_REPORT_FILES "history.csv", "history.md", "history.html"

// Writes those in the folder.
bool history_write(const History *history, const char *folder, GError **error);
