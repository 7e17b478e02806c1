// The files of a history: lines of tab-separated fields, the first of which names the line.
// Files are named for their contents and never changed, so writers and git merges cannot collide.
#pragma once

#include "reports/regression/history/model.h"

// Fills `runs` and `acceptances`.
bool history_read_files(History *history, GError **error);
bool history_write_acceptance(const char *folder, Acceptance acceptance, GError **error);
