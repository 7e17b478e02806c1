#include "bench/execute/executor.h"

#include "bench/execute/case_outcome.h"
#include "bench/execute/dump.h"
#include "bench/execute/frames.h"
#include "bench/execute/probing.h"
#include "bench/execute/time_estimate.h"

// Twice this passes through the caches, which is more than any GPU's last level holds.
enum { EVICTED_WORDS = 1 << 24 };

void executor_clear(Executor *executor)
{
    case_run_free(executor->evictor);
    dataset_forget();
    time_estimate_forget();
}

// A large copy. NULL if the device has no room for it, and then the cache stays warm.
static Job *evictor(Executor *executor, ApiId api)
{
    Device *device = executor->device;
    if (!executor->evictor) {
        Case copy = copy_case(copy_backend(api, "api"), "api", EVICTED_WORDS);
        CaseRun *run = executor->evictor = case_run_new(device, &copy, NULL);
        run->job = device->api->prepare(device, &run->caps, run->plan, NULL);
        // Untouched host pages are all one page of zeros, and would evict nothing.
        g_autofree uint32_t *words = g_new0(uint32_t, EVICTED_WORDS);
        if (run->job)
            device->api->upload(run->job, (const uint32_t *[]){words}, NULL);
    }
    return executor->evictor->job;
}

static void start_sampling(Executor *executor, OpenCase *open, TimingRules rules)
{
    BackendId backend = open->run->c.backend;
    if (!rules.dispatch_only && !executor->timer_tried[backend]) {
        executor->timer_tried[backend] = true;
        executor->timer_honest[backend] = probe_timer(executor->device, backend).honest;
    }
    Job *job = rules.cold ? evictor(executor, backend_api(backend)) : NULL;
    open->cold = job != NULL;
    open->sampling = sampling_new(open->run, rules, executor->timer_honest[backend], job);
}

OpenCase *executor_begin(Executor *executor, const Case *c, CaseOptions options)
{
    OpenCase *open = g_new(OpenCase, 1);
    *open =
        (OpenCase){.run = case_run_new(executor->device, c, options.tuning), .options = options};
    CaseRun *run = open->run;
    run->available_bytes = executor->available_bytes;
    if (options.limit_ms > 0)
        time_estimate_check(run, options.limit_ms);

    bool planned = run->status == STATUS_PASS;
    case_run_prepare(run);
    if (options.dump && planned && !dump_plan(run, options.dump, &open->write_error))
        return open;
    if (case_run_check_first(run) && options.timing)
        start_sampling(executor, open, *options.timing);
    return open;
}

static void write_files(OpenCase *open)
{
    const CaseRun *run = open->run;
    if (open->options.keep && run->status == STATUS_PASS &&
        !g_file_set_contents(open->options.keep, (const char *)run->output,
                             (gssize)(run->plan->output_words * sizeof *run->output),
                             &open->write_error))
        return;
    if (open->options.dump && run->checked)
        dump_output(run, open->options.dump, &open->write_error);
}

static Outcome *write_failure(const OpenCase *open, Arena *arena)
{
    Outcome *outcome = outcome_new(STATUS_ERROR, "", arena);
    outcome->error_kind = ERROR_OF_OUTPUT;
    outcome->reason =
        arena_printf(arena, "cannot write the %s: %s", open->options.dump ? "dump" : "output",
                     open->write_error->message);
    return outcome;
}

Outcome *open_case_finish(OpenCase *open, Arena *arena)
{
    if (open->write_error)
        return write_failure(open, arena);
    CaseRun *run = open->run;
    Round *round = NULL;
    if (open->sampling && run->status == STATUS_PASS) {
        time_estimate_learn(run, sampling_last_turn_ms(open->sampling));
        round = sampling_finish(open->sampling, arena);
    }
    Frames *frames =
        round && run->c.fps && run->status == STATUS_PASS ? frames_run(run, arena) : NULL;
    case_run_check_last(run);
    write_files(open);
    if (open->write_error)
        return write_failure(open, arena);

    Outcome *outcome = case_outcome(run, arena);
    if (round && run->status == STATUS_PASS) {
        g_ptr_array_add(outcome->rounds, round);
        outcome->frames = frames;
        outcome->plan_hash = plan_hash(run->plan, arena);
        outcome->cache = open->cold ? "cold" : "warm";
    }
    return outcome;
}

void open_case_free(OpenCase *open)
{
    g_free(open->sampling);
    case_run_free(open->run);
    g_clear_error(&open->write_error);
    g_free(open);
}

size_t open_case_bytes(const OpenCase *open)
{
    return plan_bytes(open->run->plan) + case_bytes(&open->run->c);
}
