#include "bench/cases/parameters.h"
#include "bench/execute/executor.h"
#include "bench/execute/time_estimate.h"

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

Test(executor, only_a_slow_run_of_its_own_algorithm_has_a_case_skipped)
{
    enum { HOUR_MS = 3600 * 1000 };
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++) {
        const Api *api = api_get(backend_api(backend));
        if (!api || backend == BACKEND_CPU)
            continue;
        g_autoptr(Device) device = api->open(&(DeviceOptions){0}, NULL);
        for (int same = 0; same < 2; same++) {
            Case c = case_new(op_find("scan", NULL));
            c.backend = backend;
            c.variant = "tuned";
            c.problem.n = 1 << 18;
            g_autoptr(CaseRun) earlier = case_run_new(device, &c, NULL);
            c.problem.n *= 4;
            g_autoptr(CaseRun) run = case_run_new(device, &c, NULL);
            earlier->choice.variant = same ? run->choice.variant : &(Variant){.name = "other"};

            time_estimate_learn(earlier, 10.0 * HOUR_MS);
            time_estimate_check(run, HOUR_MS);
            cr_expect_eq(run->status, same ? STATUS_SKIPPED : STATUS_PASS, "%s",
                         backend_names[backend]);
            time_estimate_forget();
        }
    }
}

// The device below counts its runs, and each sample ends with a call of was_hidden.
static Api counting_api;
static unsigned dispatches, asked, asked_when_hidden;

static bool count_dispatch(Job *job, Dispatch *dispatch, GError **error)
{
    dispatches += MAX(dispatch->repeats, 1);
    return api_get(API_CPU)->dispatch(job, dispatch, error);
}

static bool was_hidden(void)
{
    dispatches = ++asked == asked_when_hidden ? 0 : dispatches;
    return asked == asked_when_hidden;
}

static OpenCase *begin_with_coarse_clock(Executor *executor, Device *device)
{
    static const TimingRules timing = {.budget_ms = 1, .patience_ms = 1000, .cold = true};
    counting_api = *device->api;
    counting_api.dispatch = count_dispatch;
    device->api = &counting_api;
    *executor = (Executor){.device = device, .clock = {.step_ms = 0.1, .was_hidden = was_hidden}};
    executor_add_evictor(executor, API_CPU, 1 << 20);
    Case c = case_new(op_find("scan", NULL));
    c.backend = BACKEND_CPU;
    c.variant = "tuned";
    c.problem.n = 16;
    return executor_begin(executor, &c, (CaseOptions){.timing = &timing});
}

Test(executor, a_sample_spans_100_steps_of_a_coarse_clock_all_in_view)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Device) device = api_get(API_CPU)->open(&(DeviceOptions){0}, NULL);
    Executor executor;
    OpenCase *open = begin_with_coarse_clock(&executor, device);
    asked_when_hidden = asked + 1;

    Numbers ms = sampling_repeat(open->sampling, PHASE_DISPATCH, 0, arena);
    cr_assert_eq(ms.count, 1);
    cr_expect_eq(asked, asked_when_hidden + 1, "the hidden sample is taken again");
    cr_expect_geq(ms.values[0] * dispatches, 9.999);
    open_case_free(open);
    executor_clear(&executor);
}

Test(executor, a_coarse_clock_gives_no_zero_and_a_hidden_setup_no_time)
{
    g_autoptr(Arena) arena = arena_new();
    for (unsigned hides = 0; hides < 2; hides++) {
        g_autoptr(Device) device = api_get(API_CPU)->open(&(DeviceOptions){0}, NULL);
        Executor executor;
        asked_when_hidden = hides ? asked + 2 : 0;
        OpenCase *open = begin_with_coarse_clock(&executor, device);
        while (sampling_turn(open->sampling))
            continue;
        const Outcome *outcome = open_case_finish(open, arena);
        const Numbers *samples = ((const Round *)outcome->rounds->pdata[0])->samples;
        cr_expect_str_eq(outcome->cache, "warm");
        cr_expect_gt(samples[PHASE_UPLOAD].values[0], 0);
        cr_assert_eq(samples[PHASE_ALLOC].count, !hides);
        cr_expect(hides || samples[PHASE_ALLOC].values[0] >= 0.1);
        open_case_free(open);
        executor_clear(&executor);
    }
}
