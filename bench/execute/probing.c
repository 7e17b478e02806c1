#include "bench/execute/probing.h"

#include "kernels/probes/probes.h"

enum { TIMER_TRIES = 3, MAX_EFFORT = 1 << 22 };

// Long enough that launching is a small part of the wall time.
#define MIN_BUSY_MS 8.0

static bool time_busy_work(Device *device, const Caps *caps, size_t effort, TimerVerdict *verdict)
{
    g_autoptr(Plan) plan = probe_busy_plan(caps, effort);
    g_autoptr(Job) job = device->api->prepare(device, caps, plan, NULL);
    // The host may be held up after the device has finished, so one good reading is enough.
    for (int i = 0; job && i < TIMER_TRIES; i++) {
        Dispatch dispatch = {.use_timer = true};
        if (!device->api->dispatch(job, &dispatch, NULL))
            return false;
        *verdict = (TimerVerdict){timer_agrees(dispatch.device_ms, dispatch.wall_ms, 0),
                                  dispatch.device_ms, dispatch.wall_ms};
        if (verdict->honest || dispatch.wall_ms < MIN_BUSY_MS)
            break;
    }
    return job != NULL;
}

TimerVerdict probe_timer(Device *device, BackendId backend)
{
    TimerVerdict verdict = {0};
    Caps caps = device->api->caps(device, backend);
    for (size_t effort = 1; device->has_timer && effort <= MAX_EFFORT; effort *= 4) {
        if (!time_busy_work(device, &caps, effort, &verdict))
            return (TimerVerdict){0};
        if (verdict.wall_ms >= MIN_BUSY_MS)
            break;
    }
    return verdict;
}

static char *timer_answer(Device *device, BackendId backend)
{
    TimerVerdict verdict = probe_timer(device, backend);
    if (verdict.wall_ms == 0)
        return g_strdup("there is no timer");
    return g_strdup_printf("%s: it gave %.3f ms for %.3f ms by the wall clock",
                           verdict.honest ? "yes" : "no", verdict.device_ms, verdict.wall_ms);
}

static char *ask(Device *device, const Caps *caps, const Probe *probe)
{
    g_autoptr(Plan) plan = plan_new();
    probe->build(plan, caps);
    if (plan->lacks)
        return g_strdup(plan->lacks);

    const Api *api = device->api;
    g_autoptr(GError) error = NULL;
    g_autofree uint32_t *output = g_new(uint32_t, plan->output_words);
    g_autoptr(Job) job = api->prepare(device, caps, plan, &error);
    if (job && api->upload(job, NULL, &error) && api->dispatch(job, &(Dispatch){0}, &error) &&
        api->readback(job, output, &error))
        return probe->answer(output, caps);
    return g_strconcat("not known: ", error->message, NULL);
}

// Takes `answer`.
static ProbeRecord *probe_record(BackendId backend, const char *name, const char *question,
                                 char *answer, Arena *arena)
{
    ProbeRecord record = {.backend = backend,
                          .name = name,
                          .question = question,
                          .answer = arena_take(arena, answer)};
    return arena_copy(arena, &record, sizeof record);
}

GPtrArray *probe_backend(Device *device, BackendId backend, Arena *arena)
{
    const Probe *const tables[] = {shader_probes, raster_probes};
    Caps caps = device->api->caps(device, backend);
    GPtrArray *list = arena_list(arena);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const Probe *probe = tables[i]; probe->name; probe++)
            if (probe->backends >> backend & 1)
                g_ptr_array_add(list, probe_record(backend, probe->name, probe->question,
                                                   ask(device, &caps, probe), arena));
    g_ptr_array_add(list, probe_record(backend, "timer", "Does the device's timer tell the truth?",
                                       timer_answer(device, backend), arena));
    return list;
}
