// One record in place of several.
#pragma once

#include "reports/load/load.h"

// The paths that were read.
const GPtrArray *results_files(const Results *results);
// A record holds one testbed.
bool results_can_merge(const Results *results);
// The text of a record with all that those files hold. The caller frees it.
char *results_merge(const Results *results, GError **error);
