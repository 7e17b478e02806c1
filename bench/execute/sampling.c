#include "bench/execute/sampling.h"

#include "bench/execute/batching.h"
#include "bench/execute/probing.h"
#include "reports/stats/median.h"

#include <math.h>

enum {
    TURNS = 4,
    MIN_SAMPLES = 3,
    TIGHT_SAMPLES = 12, // an interval from fewer is not trusted to stop on
    MAX_SAMPLES = 200,
    MAX_REPEATS = 64,
};

#define TIGHT_WIDTH 0.04  // of the interval, over the median
#define STILL_FALLING 0.9 // a run this much faster than any before has not settled
#define LAUNCH_ALLOWANCE_MS 2.0
#define PHASE_SHARE 0.15
// A GPU's clocks fall when it idles, and some drivers look at its load only this often.
#define IDLE_MS 50.0
#define CLOCK_RAMP_MS 150.0
// Emptying the caches may take this many times a turn's own time, once that has a few samples.
#define MAX_EVICTION_SHARE 2.0

typedef struct {
    double values[MAX_SAMPLES];
    size_t count;
} Series;

struct Sampling {
    CaseRun *run;
    TimingRules rules;
    SamplingAids aids;
    Series dispatch, submit;
    size_t turn_start;
    unsigned turns;
    double spent_ms;
    double evicting_ms; // in this turn; no part of the time that is spent
    double best_ms;     // of every dispatch so far, sampled or not
    bool set_up_hidden;
};

static void series_add(Series *series, double value)
{
    if (series->count < MAX_SAMPLES)
        series->values[series->count++] = value;
}

static double series_median(const Series *series)
{
    return estimate_median(series->values, series->count).median;
}

static bool series_is_tight(const Series *series)
{
    if (series->count < TIGHT_SAMPLES)
        return false;
    Estimate estimate = estimate_median(series->values, series->count);
    return estimate.hi - estimate.lo <= TIGHT_WIDTH * estimate.median;
}

static Numbers series_numbers(const Series *series, Arena *arena)
{
    return (Numbers){arena_copy(arena, series->values, series->count * sizeof(double)),
                     series->count};
}

Sampling *sampling_new(CaseRun *run, TimingRules rules, SamplingAids aids)
{
    Sampling *sampling = g_new(Sampling, 1);
    *sampling = (Sampling){.run = run, .rules = rules, .aids = aids, .best_ms = run->first_ms};
    sampling->set_up_hidden = clock_was_hidden(run->clock);
    return sampling;
}

static bool dispatch_once(Sampling *sampling, bool is_sample, Dispatch *dispatch)
{
    CaseRun *run = sampling->run;
    const Api *api = run->device->api;
    Job *evictor = is_sample ? sampling->aids.evictor : NULL;
    GError *error = NULL;
    double start = clock_ms();
    if (evictor && !api->dispatch(evictor, &(Dispatch){0}, &error))
        return case_run_stop(run, error);
    sampling->evicting_ms += evictor ? clock_ms() - start : 0;
    if (is_sample && clock_is_coarse(run->clock))
        *dispatch = (Dispatch){
            .wall_ms = time_batch(run, PHASE_DISPATCH, 1), .submit_ms = -1, .device_ms = -1};
    else if (!api->dispatch(run->job, dispatch, &error))
        case_run_stop(run, error);
    if (sampling->aids.busy_at_ms)
        *sampling->aids.busy_at_ms = clock_ms();
    return run->status == STATUS_PASS;
}

static bool raise_clocks(Sampling *sampling)
{
    double start = clock_ms();
    bool was_idle = sampling->aids.busy_at_ms && start - *sampling->aids.busy_at_ms > IDLE_MS;
    while (was_idle && clock_ms() - start < CLOCK_RAMP_MS)
        if (!dispatch_once(sampling, false, &(Dispatch){0}))
            return false;
    return true;
}

// A rival has had the caches since the last turn, so runs are thrown away until the times stop
// falling. A dispatch that is longer than a turn gets no warm-up.
static bool warm_up(Sampling *sampling, double turn_ms)
{
    double start = clock_ms();
    for (bool falling = true; falling && clock_ms() - start + sampling->best_ms < turn_ms;) {
        Dispatch dispatch = {0};
        if (!dispatch_once(sampling, false, &dispatch))
            return false;
        falling = dispatch.wall_ms < STILL_FALLING * sampling->best_ms;
        sampling->best_ms = MIN(sampling->best_ms, dispatch.wall_ms);
    }
    return true;
}

static bool turn_goes_on(const Sampling *sampling, double start_ms, double turn_ms)
{
    size_t count = sampling->dispatch.count - sampling->turn_start;
    return clock_ms() - start_ms - sampling->evicting_ms < turn_ms &&
           count < MAX_SAMPLES / (2 * TURNS) &&
           (count < MIN_SAMPLES || sampling->evicting_ms < MAX_EVICTION_SHARE * turn_ms);
}

// Each sample of a batch counts for its runs.
static bool has_too_few(const Sampling *sampling, const Series *series, unsigned wanted)
{
    return series->count == 0 ||
           (double)series->count * batch_runs(sampling->run->clock, series->values[0]) < wanted;
}

static bool wants_more(const Sampling *sampling)
{
    const Series *series = &sampling->dispatch;
    if (has_too_few(sampling, series, MIN_SAMPLES))
        return (double)(series->count + 1) * sampling->best_ms < sampling->rules.patience_ms;
    return series->count < MAX_SAMPLES && sampling->spent_ms < sampling->rules.budget_ms &&
           !(sampling->turns > 1 && series_is_tight(series));
}

bool sampling_turn(Sampling *sampling)
{
    if (sampling->run->status != STATUS_PASS || !raise_clocks(sampling))
        return false;
    double start = clock_ms();
    double turn_ms = sampling->rules.budget_ms / TURNS;
    sampling->evicting_ms = 0;
    if (!warm_up(sampling, turn_ms))
        return false;

    // A caller that goes on asking for turns gets the latest samples.
    if (sampling->dispatch.count + MAX_SAMPLES / TURNS > MAX_SAMPLES)
        sampling->dispatch.count = sampling->submit.count = 0;
    sampling->turn_start = sampling->dispatch.count;
    do {
        Dispatch dispatch = {0};
        if (!dispatch_once(sampling, true, &dispatch))
            return false;
        sampling->best_ms = MIN(sampling->best_ms, dispatch.wall_ms);
        series_add(&sampling->dispatch, dispatch.wall_ms);
        if (dispatch.submit_ms >= 0)
            series_add(&sampling->submit, dispatch.submit_ms);
    } while (turn_goes_on(sampling, start, turn_ms));

    sampling->turns++;
    sampling->spent_ms += clock_ms() - start - sampling->evicting_ms;
    return wants_more(sampling) && sampling->turns < TURNS;
}

double sampling_last_turn_ms(const Sampling *sampling)
{
    return estimate_median(sampling->dispatch.values + sampling->turn_start,
                           sampling->dispatch.count - sampling->turn_start)
        .median;
}

static unsigned batch_repeats(const Sampling *sampling)
{
    double fit =
        PHASE_SHARE * sampling->rules.budget_ms / MIN_SAMPLES / series_median(&sampling->dispatch);
    return (unsigned)fmin(fit, MAX_REPEATS);
}

// Times an upload, a readback, a batch or else one dispatch. A failure stops the run.
static double time_phase(const Sampling *sampling, Phase phase)
{
    return time_batch(sampling->run, phase, phase == PHASE_BATCHED ? batch_repeats(sampling) : 1);
}

Numbers sampling_repeat(Sampling *sampling, Phase phase, double turn_ms, Arena *arena)
{
    Series series = {0};
    double start = clock_ms();
    while (sampling->run->status == STATUS_PASS &&
           (series.count == 0 || clock_ms() - start < turn_ms))
        series_add(&series, time_phase(sampling, phase));
    series.count = sampling->run->status == STATUS_PASS ? series.count : 0;
    return series_numbers(&series, arena);
}

// The first run has been through each phase once, so only a short one needs to settle further.
static Numbers sample_phase(const Sampling *sampling, Phase phase, Arena *arena)
{
    double budget_ms = PHASE_SHARE * sampling->rules.budget_ms;
    double start = clock_ms();
    double best_ms = INFINITY;
    Series series = {0};
    while (sampling->run->status == STATUS_PASS &&
           (has_too_few(sampling, &series, sampling->rules.is_repeat ? 1 : MIN_SAMPLES) ||
            (clock_ms() - start < budget_ms && series.count < MAX_SAMPLES / TURNS &&
             !series_is_tight(&series)))) {
        double ms = time_phase(sampling, phase);
        bool settling =
            series.count == 0 && ms < STILL_FALLING * best_ms && clock_ms() - start < budget_ms / 2;
        best_ms = MIN(best_ms, ms);
        if (!settling)
            series_add(&series, ms);
    }
    return series_numbers(&series, arena);
}

// The timer's queries can double a short dispatch by the wall clock, so it has runs of its own.
static Numbers sample_timer(Sampling *sampling, Arena *arena)
{
    double end_ms = clock_ms() + PHASE_SHARE * sampling->rules.budget_ms;
    Series series = {0};
    size_t runs = 0;
    for (; runs == 0 || (clock_ms() < end_ms && runs < MAX_SAMPLES / TURNS); runs++) {
        Dispatch dispatch = {.use_timer = true};
        if (!dispatch_once(sampling, true, &dispatch))
            break;
        if (timer_agrees(dispatch.device_ms, dispatch.wall_ms, LAUNCH_ALLOWANCE_MS))
            series_add(&series, dispatch.device_ms);
    }
    // A timer that is often void would leave a biased remainder.
    return 2 * series.count > runs ? series_numbers(&series, arena) : (Numbers){0};
}

Round *sampling_finish(Sampling *sampling, Arena *arena)
{
    const CaseRun *run = sampling->run;
    Round *round = arena_alloc(arena, 1, sizeof *round);
    Numbers *samples = round->samples;
    if (!sampling->set_up_hidden) {
        // These happen once, so a coarse clock can only bound them. The cpu compiles nothing.
        double step_ms = run->clock.step_ms;
        double compile_step_ms = run->c.backend == BACKEND_CPU ? 0 : step_ms;
        samples[PHASE_CONTEXT] = one_number(MAX(run->device->context_ms, step_ms), arena);
        samples[PHASE_COMPILE] = one_number(MAX(run->job->compile_ms, compile_step_ms), arena);
        samples[PHASE_ALLOC] = one_number(MAX(run->job->alloc_ms, step_ms), arena);
    }
    samples[PHASE_DISPATCH] = series_numbers(&sampling->dispatch, arena);
    if (sampling->rules.dispatch_only)
        return round;
    if (sampling->aids.use_timer && !clock_is_coarse(run->clock))
        samples[PHASE_DEVICE] = sample_timer(sampling, arena);
    samples[PHASE_SUBMIT] = series_numbers(&sampling->submit, arena);
    if (!sampling->rules.is_repeat && batch_repeats(sampling) > 1)
        samples[PHASE_BATCHED] = sample_phase(sampling, PHASE_BATCHED, arena);
    samples[PHASE_READBACK] = sample_phase(sampling, PHASE_READBACK, arena);
    samples[PHASE_UPLOAD] = sample_phase(sampling, PHASE_UPLOAD, arena);
    return round;
}
