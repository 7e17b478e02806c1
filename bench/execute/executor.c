#include "bench/execute/executor.h"

#include "bench/cases/parameters.h"
#include "bench/execute/case_outcome.h"
#include "bench/execute/dump.h"
#include "bench/execute/frames.h"
#include "bench/execute/probing.h"
#include "bench/execute/time_estimate.h"

#include <math.h>

enum { MIN_EVICTED_BYTES = 16 << 20, EVICTOR_TRIES = 5, QUICK_EVICTION_MS = 3 };

void executor_clear(Executor *executor)
{
    case_run_free(executor->evictor);
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        g_slist_free(executor->variants_shown[backend]);
    dataset_forget();
    time_estimate_forget();
}

// NULL if the device has no room for it.
static CaseRun *prepare_sum(const Executor *executor, ApiId api, size_t bytes)
{
    Device *device = executor->device;
    Case sum = case_new(&reduce_sum_op);
    sum.backend = copy_backend(api, "tuned");
    sum.variant = "tuned";
    sum.problem.type = TYPE_U32;
    sum.problem.n = div_up(bytes, sizeof(uint32_t));
    g_autoptr(CaseRun) run = case_run_new(device, &sum, NULL);
    run->available_bytes = executor->available_bytes;
    if (run->status == STATUS_PASS && case_run_fits_memory(run, NULL))
        run->job = device->api->prepare(device, &run->caps, run->plan, NULL);
    // The words are random, since a GPU may compress others.
    g_auto(Inputs) inputs = {0};
    bool is_ready = run->job && dataset_inputs(&sum, &inputs, NULL) &&
                    device->api->upload(run->job, inputs_words(&inputs), NULL);
    return is_ready ? g_steal_pointer(&run) : NULL;
}

static bool is_quick(const CaseRun *run)
{
    for (int i = 0; i < EVICTOR_TRIES; i++) {
        Dispatch dispatch = {0};
        if (run->device->api->dispatch(run->job, &dispatch, NULL) &&
            dispatch.wall_ms < QUICK_EVICTION_MS)
            return true;
    }
    return false;
}

// Only a fast device has a large cache, and a slow one would spend the whole run on this.
void executor_add_evictor(Executor *executor, ApiId api, double max_bytes)
{
    size_t max = (size_t)fmin(max_bytes, MAX_ELEMENTS);
    for (size_t bytes = MIN_EVICTED_BYTES; !clock_is_coarse(executor->clock); bytes *= 2) {
        CaseRun *larger = prepare_sum(executor, api, MIN(bytes, max));
        if (!larger)
            return;
        case_run_free(executor->evictor);
        executor->evictor = larger;
        if (bytes >= max || !is_quick(larger))
            return;
    }
}

static void start_sampling(Executor *executor, OpenCase *open, TimingRules rules)
{
    BackendId backend = open->run->c.backend;
    if (!rules.dispatch_only && !rules.is_repeat && !executor->timer_tried[backend]) {
        executor->timer_tried[backend] = true;
        executor->timer_honest[backend] = probe_timer(executor->device, backend).honest;
    }
    DeviceKind kind = executor->device->info.kind;
    SamplingAids aids = {
        .use_timer = executor->timer_honest[backend],
        .evictor = rules.cold && executor->evictor ? executor->evictor->job : NULL,
        .busy_at_ms = kind == DEVICE_SOFTWARE || kind == DEVICE_CPU ? NULL : &executor->busy_at_ms,
    };
    open->cold = aids.evictor != NULL;
    open->sampling = sampling_new(open->run, rules, aids);
}

// A check has thousands of cases, and sending all their shaders would slow it. So of the untimed
// cases that pass, only the first of each algorithm gives them.
static bool shows_shaders(Executor *executor, const CaseRun *run, const TimingRules *timing)
{
    if (timing)
        return !timing->dispatch_only && !timing->is_repeat;
    GSList **shown = &executor->variants_shown[run->c.backend];
    if (g_slist_find(*shown, run->choice.variant))
        return false;
    *shown = g_slist_prepend(*shown, (void *)run->choice.variant);
    return true;
}

OpenCase *executor_begin(Executor *executor, const Case *c, CaseOptions options)
{
    OpenCase *open = g_new(OpenCase, 1);
    *open =
        (OpenCase){.run = case_run_new(executor->device, c, options.tuning), .options = options};
    CaseRun *run = open->run;
    run->available_bytes = executor->available_bytes;
    run->clock = executor->clock;
    run->caps.for_webgl = options.for_webgl;
    if (options.timing)
        (void)clock_was_hidden(run->clock); // waits until it is not
    if (options.limit_ms > 0)
        time_estimate_check(run, options.limit_ms);

    bool planned = run->status == STATUS_PASS;
    open->shows_shaders = case_run_prepare(run) && shows_shaders(executor, run, options.timing);
    if (options.dump && planned && !dump_plan(run, options.dump, &open->write_error))
        return open;
    if (case_run_check_first(run) && options.timing)
        start_sampling(executor, open, *options.timing);
    return open;
}

static bool keep_output(const CaseRun *run, const char *path, GError **error)
{
    g_autoptr(GString) bytes = g_string_new_len(
        (const char *)run->output, (gssize)(run->plan->output_words * sizeof *run->output));
    g_string_append_len(bytes, (const char *)run->trial.magnitudes, sizeof run->trial.magnitudes);
    return g_file_set_contents(path, bytes->str, (gssize)bytes->len, error);
}

static void write_files(OpenCase *open)
{
    const CaseRun *run = open->run;
    if (open->options.keep && run->status == STATUS_PASS &&
        !reference_is_whole(&run->dataset->reference) &&
        !keep_output(run, open->options.keep, &open->write_error))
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
    Frames *frames = NULL;
    if (!round || !open->options.timing->is_repeat) {
        frames = round && run->c.fps && run->status == STATUS_PASS ? frames_run(run, arena) : NULL;
        // A grid has a picture in the record.
        case_run_check_last(run, open->options.keeps_arrays || open->options.dump ||
                                     run->c.op->takes_grid);
    }
    write_files(open);
    if (open->write_error)
        return write_failure(open, arena);

    Outcome *outcome = case_outcome(run, arena);
    if (run->job && (open->shows_shaders || status_is_failure(run->status)))
        outcome->sources = case_sources(run, arena);
    if (round && run->status == STATUS_PASS) {
        g_ptr_array_add(outcome->rounds, round);
        outcome->frames = frames;
        // A record keeps the picture of the first round.
        outcome->preview = open->options.timing->is_repeat ? NULL : outcome->preview;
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

uint64_t open_case_bytes(const OpenCase *open)
{
    return plan_bytes(open->run->plan) + case_bytes(&open->run->c);
}
