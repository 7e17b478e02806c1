// The function table of the WebGPU backend: makes and frees devices and jobs.
#include "backends/webgpu/job.h"

extern const Api webgpu_api;

static Device *webgpu_open(const DeviceOptions *options, GError **error)
{
    double start = clock_ms();
    WebgpuDevice *device = device_new(&webgpu_api, sizeof *device, options);
    g_autoptr(Device) base = &device->base;
    device->programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, webgpu_program_free);
    if (!webgpu_device_open(device, error))
        return NULL;
    base->context_ms = clock_ms() - start;
    return g_steal_pointer(&base);
}

static void webgpu_close(Device *device)
{
    g_hash_table_unref(((WebgpuDevice *)device)->programs);
    gpu_close();
}

static Caps webgpu_caps(const Device *device, G_GNUC_UNUSED BackendId backend)
{
    return ((const WebgpuDevice *)device)->caps;
}

static bool steps_fit(const Plan *plan, const Caps *caps, GError **error)
{
    static const LimitNames names = {.workgroups = "maxComputeWorkgroupsPerDimension",
                                     .buffer_range = "maxStorageBufferBindingSize"};
    for (size_t i = 0; i < plan->steps->len; i++)
        if (plan_step_at(plan, i)->shader &&
            !step_fits(plan, plan_step_at(plan, i), caps, &names, error))
            return false;
    return true;
}

static bool compile(WebgpuJob *job, GError **error)
{
    const Plan *plan = job->base.plan;
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < plan->steps->len; i++) {
        if (!plan_step_at(plan, i)->shader)
            continue;
        const WebgpuProgram *program =
            webgpu_program((WebgpuDevice *)job->base.device, plan_step_at(plan, i), error);
        if (!program)
            return false;
        job->steps[i].program = program;
        if (g_hash_table_add(counted, (void *)program))
            job->base.compile_ms += program->compile_ms;
    }
    return true;
}

static bool allocate(WebgpuJob *job, GError **error)
{
    double start = clock_ms();
    bool allocated = webgpu_buffers_create(job, error);
    job->base.alloc_ms = clock_ms() - start;
    return allocated;
}

static void webgpu_release(Job *base)
{
    WebgpuJob *job = (WebgpuJob *)base;
    for (size_t i = 0; i < base->plan->steps->len; i++)
        gpu_release(job->steps[i].bind_group);
    for (ArrayId id = 1; id <= base->plan->arrays->len; id++)
        gpu_release(job->arrays[id]);
    gpu_release(job->constants);
    gpu_release(job->download);
    g_free(job->arrays);
    g_free(job->steps);
    g_free(job->read_back);
    g_free(job);
}

static Job *webgpu_prepare(Device *device, const Caps *caps, Plan *plan, GError **error)
{
    WebgpuJob *job = g_new(WebgpuJob, 1);
    *job = (WebgpuJob){
        .base = {.device = device, .plan = plan},
        .arrays = g_new0(Handle, plan->arrays->len + 1),
        .steps = g_new0(WebgpuStep, plan->steps->len),
        .read_back = g_new(uint32_t, plan_longest_target(plan, STEP_READBACK)),
    };
    if (steps_fit(plan, caps, error) && compile(job, error) && allocate(job, error))
        return &job->base;
    webgpu_release(&job->base);
    return NULL;
}

static void webgpu_shader_files(Job *job, size_t step, GHashTable *files)
{
    const WebgpuProgram *program = ((WebgpuJob *)job)->steps[step].program;
    g_hash_table_insert(files, "comp", g_bytes_new(program->glsl, strlen(program->glsl)));
    g_hash_table_insert(files, "wgsl", g_bytes_new(program->wgsl, strlen(program->wgsl)));
}

const Api webgpu_api = {
    .enumerate = webgpu_enumerate,
    .open = webgpu_open,
    .close = webgpu_close,
    .caps = webgpu_caps,
    .prepare = webgpu_prepare,
    .release = webgpu_release,
    .upload = webgpu_upload,
    .poison = webgpu_poison,
    .dispatch = webgpu_dispatch,
    .readback = webgpu_readback,
    .shader_files = webgpu_shader_files,
    .export = webgpu_export,
};
