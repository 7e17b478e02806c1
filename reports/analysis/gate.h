// Whether results pass, as an exit status tells it.
#pragma once

#include "reports/model/results.h"

typedef enum {
    JUDGED_PASSED,
    JUDGED_FAILED,
    NOT_JUDGED, // nothing failed, but too little was judged to call that a pass
} Judgement;

// Such as "shard 3/3" or "shards 1/4, 2/4"; NULL for none. The caller frees each.
char *missing_shards(const Testbed *testbed);
char *present_shards(const Testbed *testbed);
bool testbed_lacks_shards(const Testbed *testbed);

bool testbed_fails(const Testbed *testbed);
// Whether a case was judged; one on a GPU, if any was to be.
bool testbed_is_judged(const Testbed *testbed);

// Judges what is there, whether or not that is all.
Judgement results_judgement(const Results *results);
// Whether no shard is missing, and none was interrupted.
bool results_are_whole(const Results *results);
