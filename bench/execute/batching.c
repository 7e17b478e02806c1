#include "bench/execute/batching.h"

#include <math.h>

// Returns the time of all the repeats together.
static double time_once(CaseRun *run, Phase phase, unsigned repeats)
{
    const Api *api = run->device->api;
    GError *error = NULL;
    Dispatch dispatch = {.repeats = repeats};
    double start = clock_ms();
    bool done = phase == PHASE_UPLOAD
                    ? api->upload(run->job, inputs_words(&run->dataset->inputs), &error)
                : phase == PHASE_READBACK ? api->readback(run->job, run->output, &error)
                                          : api->dispatch(run->job, &dispatch, &error);
    double ms = clock_ms() - start;
    if (!done)
        case_run_stop(run, error);
    return phase == PHASE_UPLOAD || phase == PHASE_READBACK ? ms : dispatch.wall_ms;
}

// The clock is read round all the runs, since the rounding of each would add up. Only the first
// asks for errors, which is a second trip to a browser's GPU process, and no part of its time.
static double time_span(CaseRun *run, Phase phase, unsigned repeats)
{
    enum { GROWTH = 8 };
    // Reading the clock can take longer than a run on the cpu, whose repeats never overlap.
    bool grows = run->c.backend == BACKEND_CPU && phase != PHASE_UPLOAD && phase != PHASE_READBACK;
    unsigned runs = repeats;
    double ms = time_once(run, phase, repeats);
    double start = clock_ms() - ms;
    run->job->defers_errors = true;
    while (run->status == STATUS_PASS && ms < MIN_CLOCK_STEPS * run->clock.step_ms) {
        repeats = grows ? MAX(repeats, runs / GROWTH) : repeats;
        time_once(run, phase, repeats);
        runs += repeats;
        ms = clock_ms() - start;
    }
    run->job->defers_errors = false;
    return ms / runs;
}

double time_batch(CaseRun *run, Phase phase, unsigned repeats)
{
    if (!clock_is_coarse(run->clock))
        return time_once(run, phase, repeats) / repeats;
    double ms = time_span(run, phase, repeats);
    while (run->status == STATUS_PASS && clock_was_hidden(run->clock))
        ms = time_span(run, phase, repeats);
    return ms;
}

double batch_runs(ClockLimits clock, double run_ms)
{
    return fmax(ceil(MIN_CLOCK_STEPS * clock.step_ms / run_ms), 1);
}
