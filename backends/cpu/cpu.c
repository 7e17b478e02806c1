// Runs plans of C functions. Its device memory is the host's, so transfers are plain copies.
#include "backends/api.h"

#include <stdlib.h>

extern const Api cpu_api;

enum { ALIGNMENT = 64 };

typedef struct {
    Job base;
    uint32_t *arrays[]; // by ArrayId
} CpuJob;

static DeviceInfo describe_host(void)
{
    DeviceInfo info = {.kind = DEVICE_CPU};
    g_autofree char *name = platform_cpu_name();
    g_strlcpy(info.name, name ? name : "CPU", sizeof info.name);
    g_snprintf(info.driver, sizeof info.driver, "%s on %u thread%s", platform_cpu_method(),
               platform_threads(), platform_threads() == 1 ? "" : "s");
    return info;
}

static void cpu_enumerate(GArray *devices)
{
    DeviceInfo info = describe_host();
    g_array_append_val(devices, info);
}

static Device *cpu_open(const DeviceOptions *options, G_GNUC_UNUSED GError **error)
{
    Device *device = device_new(&cpu_api, sizeof *device, options);
    device->info = describe_host();

    // Starting the threads is this backend's context.
    double start = clock_ms();
    size_t threads = 0;
#pragma omp parallel reduction(+ : threads)
    threads++;
    device->context_ms = clock_ms() - start;
    device_record(device, "threads", threads);
    return device;
}

static Caps cpu_caps(G_GNUC_UNUSED const Device *device, BackendId backend)
{
    return (Caps){.backend = backend, .software = true, .threads = platform_threads()};
}

static void cpu_release(Job *base)
{
    CpuJob *job = (CpuJob *)base;
    for (ArrayId id = 1; id <= base->plan->arrays->len; id++)
        free(job->arrays[id]);
    g_free(job);
}

static bool threads_are_awake;

static void cpu_rest(void)
{
    platform_rest_threads();
    threads_are_awake = false;
}

static Job *cpu_prepare(Device *device, G_GNUC_UNUSED const Caps *caps, Plan *plan, GError **error)
{
    double start = clock_ms();
    CpuJob *job = g_malloc0(sizeof *job + (plan->arrays->len + 1) * sizeof(uint32_t *));
    job->base = (Job){.device = device, .plan = plan};
    for (ArrayId id = 1; id <= plan->arrays->len; id++) {
        size_t bytes = round_up(plan_array_at(plan, id)->words * sizeof(uint32_t), ALIGNMENT);
        job->arrays[id] = aligned_alloc(ALIGNMENT, bytes);
        if (!job->arrays[id]) {
            backend_fail(error, BACKEND_ERROR_UNSUPPORTED,
                         "the host has no memory for an array of %zu bytes", bytes);
            cpu_release(&job->base);
            return NULL;
        }
    }
    job->base.alloc_ms = clock_ms() - start;
    return &job->base;
}

static bool cpu_upload(Job *job, const uint32_t *const *inputs, G_GNUC_UNUSED GError **error)
{
    for (ArrayId id = 1; id <= job->plan->arrays->len; id++) {
        const PlanArray *array = plan_array_at(job->plan, id);
        const uint32_t *words = array_contents(array, inputs);
        if (words)
            memcpy(((CpuJob *)job)->arrays[id], words, array->words * sizeof *words);
    }
    return true;
}

static bool cpu_poison(Job *job, ArrayId array, uint32_t word, G_GNUC_UNUSED GError **error)
{
    uint32_t *words = ((CpuJob *)job)->arrays[array];
    size_t count = plan_array_at(job->plan, array)->words;
    for (size_t i = 0; i < count; i++)
        words[i] = word;
    return true;
}

static void run_step(const CpuJob *job, const Step *step)
{
    HostCall call = {.extent = step->extent, .context = step->context};
    for (size_t i = 0; i < MAX_BINDINGS; i++)
        call.arrays[i] = job->arrays[step->bindings[i].array];

    if (step->kind == STEP_HOST) {
        step->function(&call);
        return;
    }
    size_t bytes = plan_array_at(job->base.plan, step->target)->words * sizeof(uint32_t);
    if (step->kind == STEP_COPY)
        memcpy(job->arrays[step->target], call.arrays[0], bytes);
    else
        memset(job->arrays[step->target], 0, bytes);
}

static bool cpu_dispatch(Job *job, Dispatch *dispatch, G_GNUC_UNUSED GError **error)
{
    if (!threads_are_awake && job->plan->uses_threads) {
        platform_spread_threads();
        threads_are_awake = true;
    }
    double start = clock_ms();
    for (unsigned repeat = 0; repeat < MAX(dispatch->repeats, 1); repeat++)
        for (size_t i = 0; i < job->plan->steps->len; i++)
            run_step((CpuJob *)job, plan_step_at(job->plan, i));
    dispatch->wall_ms = clock_ms() - start;
    dispatch->submit_ms = dispatch->device_ms = -1;
    return true;
}

static bool cpu_readback(Job *job, uint32_t *output, G_GNUC_UNUSED GError **error)
{
    const Plan *plan = job->plan;
    memcpy(output, ((CpuJob *)job)->arrays[plan->output], plan->output_words * sizeof *output);
    return true;
}

const Api cpu_api = {
    .enumerate = cpu_enumerate,
    .open = cpu_open,
    .caps = cpu_caps,
    .prepare = cpu_prepare,
    .release = cpu_release,
    .upload = cpu_upload,
    .poison = cpu_poison,
    .dispatch = cpu_dispatch,
    .readback = cpu_readback,
    .rest = cpu_rest,
};
