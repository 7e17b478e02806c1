#include "bench/cases/parameters.h"
#include "bench/execute/executor.h"

#include <criterion/criterion.h>

static Outcome *run_scan(BackendId backend, const TimingRules *timing, Arena *arena)
{
    g_autoptr(Device) device = api_get(backend_api(backend))->open(&(DeviceOptions){0}, NULL);
    cr_assert(device);
    Case c = case_new(op_find("scan", NULL));
    c.backend = backend;
    c.variant = "tuned";
    c.problem.n = 1000;

    Executor executor = {.device = device};
    OpenCase *open = executor_begin(&executor, &c, (CaseOptions){.timing = timing});
    while (open->sampling && sampling_turn(open->sampling))
        continue;
    Outcome *outcome = open_case_finish(open, arena);
    open_case_free(open);
    executor_clear(&executor);
    return outcome;
}

Test(executor, checks_a_case_and_times_it_only_if_asked)
{
    g_autoptr(Arena) arena = arena_new();
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++) {
        if (!api_get(backend_api(backend)))
            continue;
        const Outcome *checked = run_scan(backend, NULL, arena);
        cr_expect_eq(checked->status, STATUS_PASS, "%s", checked->reason);
        cr_expect_eq(checked->rounds->len, 0);

        const Outcome *timed = run_scan(backend, &(TimingRules){.budget_ms = 1}, arena);
        cr_expect_eq(timed->status, STATUS_PASS, "%s", timed->reason);
        cr_expect_gt(outcome_dispatch_ms(timed), 0);
    }
}
