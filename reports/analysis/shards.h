// Which parts of a split run a testbed has, and which it lacks.
#pragma once

#include "reports/model/results.h"

// Such as "shard 3/3" or "shards 1/4 and 2/4". The caller frees each.

// NULL if none is missing.
char *missing_shards(const Testbed *testbed);
char *present_shards(const Testbed *testbed);
