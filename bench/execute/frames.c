#include "bench/execute/frames.h"

#include "reports/stats/median.h"

#include <math.h>

enum {
    INPUTS = 3,
    WARM_UP_FRAMES = 2,
    MIN_FRAMES = 5,
    WANTED_FRAMES = 100, // the fewest that have a 99th percentile of their own
    MAX_MS = 4000,
};

typedef struct {
    CaseRun *run;
    Dataset *inputs[INPUTS];
    double period_ms;
    GArray *times;
    unsigned missed;
    double cpu_ms;
} FrameLoop;

static bool run_frame(const FrameLoop *frames, size_t frame)
{
    CaseRun *run = frames->run;
    const Api *api = run->device->api;
    const Inputs *inputs = &frames->inputs[frame % INPUTS]->inputs;
    GError *error = NULL;
    if (!api->readback(run->job, run->output, &error) ||
        !api->upload(run->job, inputs_words(inputs), &error) ||
        !api->dispatch(run->job, &(Dispatch){.no_wait = true}, &error))
        return case_run_stop(run, error);
    return true;
}

static bool wants_more(const FrameLoop *frames, double elapsed_ms)
{
    return frames->times->len < MIN_FRAMES ||
           (frames->times->len < WANTED_FRAMES && elapsed_ms < MAX_MS);
}

// A frame is missed if its work on the host, any wait for the last result included, is not done by
// the time the next is due. The next then starts at once.
static bool pace(FrameLoop *frames)
{
    CaseRun *run = frames->run;
    g_array_set_size(frames->times, 0);
    frames->cpu_ms = frames->missed = 0;
    double first = clock_ms();
    double due = first;
    for (size_t frame = 0; wants_more(frames, clock_ms() - first); frame++) {
        double start = clock_ms();
        double cpu_start = cpu_clock_ms();
        if (!run_frame(frames, frame))
            return false;
        double ms = fmax(clock_ms() - start, run->clock.step_ms);
        if (frame > 0 &&
            !case_run_compare(run, frames->inputs[(frame - 1) % INPUTS], ", in a frame"))
            return false;

        due = MAX(due + frames->period_ms, clock_ms());
        g_usleep((gulong)MAX(1e3 * (due - clock_ms()), 0));
        if (frame >= WARM_UP_FRAMES) {
            g_array_append_val(frames->times, ms);
            frames->missed += ms > frames->period_ms;
            frames->cpu_ms += cpu_clock_ms() - cpu_start;
        }
    }
    GError *error = NULL;
    return run->device->api->readback(run->job, run->output, &error) || case_run_stop(run, error);
}

Frames *frames_run(CaseRun *run, Arena *arena)
{
    g_autoptr(GArray) times = g_array_new(false, false, sizeof(double));
    FrameLoop frames = {.run = run, .period_ms = 1e3 / run->c.fps, .times = times};
    for (uint32_t i = 0; i < INPUTS; i++) {
        Case c = run->c;
        c.seed += i;
        // A file is the same in every frame, but is uploaded anew.
        frames.inputs[i] =
            i == 0 || c.files[0] ? g_rc_box_acquire(run->dataset) : dataset_get(&c, NULL);
    }
    bool ran = pace(&frames);
    while (ran && clock_was_hidden(run->clock))
        ran = pace(&frames);
    // The run keeps the input of a frame that failed, for the record.
    run->resident = NULL;
    run->other = g_rc_box_acquire((Dataset *)run->checked);
    for (size_t i = 0; i < INPUTS; i++)
        dataset_unref(frames.inputs[i]);
    if (!ran)
        return NULL;

    size_t count = times->len;
    g_autofree double *sorted = sorted_copy((double *)times->data, count);
    Frames result = {
        .fps = run->c.fps,
        .count = (double)count,
        .missed = frames.missed,
        .median_ms = sorted[count / 2],
        .p99_ms = sorted[div_up(99 * count, 100) - 1],
        .cpu_ms = frames.cpu_ms / (double)count,
        .holds = 100 * (size_t)frames.missed <= count,
    };
    return arena_copy(arena, &result, sizeof result);
}
