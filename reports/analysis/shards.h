// Which parts of a split run a testbed has, and which it lacks.
#pragma once

#include "reports/model/results.h"

bool testbed_lacks_shards(const Testbed *testbed);

// Such as "shard 3/3" or "shards 1/4, 2/4"; NULL for none. The caller frees each.
char *missing_shards(const Testbed *testbed);
char *present_shards(const Testbed *testbed);
