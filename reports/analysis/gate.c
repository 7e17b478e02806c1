#include "reports/analysis/gate.h"

bool testbed_fails(const Testbed *testbed)
{
    return testbed->tally.failures > 0 || testbed->unclean;
}

bool testbed_is_judged(const Testbed *testbed)
{
    bool has_gpu = false;
    bool judged_gpu = false;
    bool judged_any = false;
    for (EACH(const Result, result, testbed->cases)) {
        // `run` times a kernel that has no reference, and holds the backends against each other.
        bool judged = result_ran(result) &&
                      !(testbed->is_check && result->outcome.status == STATUS_UNCHECKED);
        has_gpu |= result->key.backend != BACKEND_CPU;
        judged_gpu |= judged && result->key.backend != BACKEND_CPU;
        judged_any |= judged;
    }
    // One shard may rightly have little or nothing.
    if (testbed_lacks_shards(testbed))
        return judged_any || testbed->cases->len == 0;
    return has_gpu ? judged_gpu : judged_any;
}

Judgement results_judgement(const Results *results)
{
    Judgement gate = JUDGED_PASSED;
    for (EACH(const Testbed, testbed, results->testbeds)) {
        if (testbed_fails(testbed))
            return JUDGED_FAILED;
        if (!testbed_is_judged(testbed))
            gate = NOT_JUDGED;
    }
    return gate;
}

bool results_are_whole(const Results *results)
{
    for (EACH(const Testbed, testbed, results->testbeds))
        if (testbed_lacks_shards(testbed) || testbed->partial)
            return false;
    return true;
}
