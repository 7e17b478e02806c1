// The function table of the Vulkan backend: makes and frees devices and jobs.
#include "backends/vulkan/job.h"
#include "backends/vulkan/statistics.h"

extern const Api vulkan_api;

static Device *vulkan_open(const DeviceOptions *options, GError **error)
{
    double start = clock_ms();
    VulkanDevice *device = device_new(&vulkan_api, sizeof *device, options);
    g_autoptr(Device) base = &device->base;
    if (!vulkan_device_open(device, error) || !vulkan_compiler_open(device, error) ||
        (device->staged && !vulkan_staging_create(device, error)))
        return NULL;
    base->context_ms = clock_ms() - start;
    return g_steal_pointer(&base);
}

static void vulkan_close(Device *base)
{
    VulkanDevice *device = (VulkanDevice *)base;
    if (device->handle) {
        vkDeviceWaitIdle(device->handle);
        vulkan_compiler_close(device);
        vulkan_buffer_destroy(device, &device->upload);
        vulkan_buffer_destroy(device, &device->download);
        vkDestroyQueryPool(device->handle, device->timestamps, NULL);
        vkDestroyCommandPool(device->handle, device->commands, NULL);
        vkDestroyDevice(device->handle, NULL);
    }
    vulkan_instance_close(&device->instance);
}

static Caps vulkan_caps(const Device *device, G_GNUC_UNUSED BackendId backend)
{
    return ((const VulkanDevice *)device)->caps;
}

static bool create_arrays(VulkanJob *job, GError **error)
{
    Plan *plan = job->base.plan;
    bool staged =
        plan->transfer == TRANSFER_BEST ? job->device->staged : plan->transfer == TRANSFER_STAGED;
    plan_note_path(plan, staged ? "staged transfers" : "mapped transfers");
    job->reader = staged ? READER_NONE : READER_HOST;
    if (staged && !vulkan_staging_create(job->device, error))
        return false;
    for (ArrayId id = 1; id <= plan->arrays->len; id++)
        if (!vulkan_buffer_create(job->device, &job->arrays[id], array_bytes(plan, id),
                                  staged ? MEMORY_DEVICE : MEMORY_SHARED, error))
            return false;
    return true;
}

// Drivers may finish compiling at the first dispatch, so a pipeline is not ready until it has run.
// The arrays are still unwritten, which is safe because this dispatch is empty.
static bool run_once(VulkanJob *job, size_t index, GError **error)
{
    VulkanProgram *program = job->steps[index].program;
    double start = clock_ms();
    vulkan_begin(job->device->one_shot);
    vulkan_record_step(job, job->device->one_shot, index);
    program->has_run = vulkan_run_one_shot(job->device, READER_NONE, "compiling", error);
    program->compile_ms += clock_ms() - start;
    return program->has_run;
}

static bool compile(VulkanJob *job, GError **error)
{
    const Plan *plan = job->base.plan;
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < plan->steps->len; i++) {
        if (!plan_step_at(plan, i)->shader)
            continue;
        VulkanProgram *program = vulkan_program(job->device, plan_step_at(plan, i), error);
        job->steps[i].program = program;
        if (!program || (!program->has_run && !run_once(job, i, error)))
            return false;
        if (g_hash_table_add(counted, program))
            job->base.compile_ms += program->compile_ms;
    }
    return true;
}

static void vulkan_release(Job *base)
{
    VulkanJob *job = (VulkanJob *)base;
    VulkanDevice *device = job->device;
    vkQueueWaitIdle(device->queue);
    if (job->submissions->len)
        vkFreeCommandBuffers(device->handle, device->commands, job->submissions->len,
                             &g_array_index(job->submissions, VkCommandBuffer, 0));
    vkDestroyDescriptorPool(device->handle, job->descriptors, NULL);
    for (size_t i = 0; i < base->plan->steps->len; i++)
        for (size_t b = 0; b < MAX_BINDINGS; b++)
            vkDestroyBufferView(device->handle, job->steps[i].views[b], NULL);
    for (ArrayId id = 1; id <= base->plan->arrays->len; id++)
        vulkan_buffer_destroy(device, &job->arrays[id]);
    g_array_unref(job->submissions);
    g_free(job->arrays);
    g_free(job->steps);
    g_free(job->read_back);
    g_free(job);
}

static Job *vulkan_prepare(Device *base, const Caps *caps, Plan *plan, GError **error)
{
    VulkanJob *job = g_new(VulkanJob, 1);
    *job = (VulkanJob){
        .base = {.device = base, .plan = plan},
        .device = (VulkanDevice *)base,
        .arrays = g_new0(VulkanBuffer, plan->arrays->len + 1),
        .read_back = g_new(uint32_t, plan_longest_target(plan, STEP_READBACK)),
        .steps = g_new0(VulkanStep, plan->steps->len),
        .submissions = g_array_new(false, true, sizeof(VkCommandBuffer)),
    };
    double start = clock_ms();
    bool allocated = create_arrays(job, error) && vulkan_sets_create(job, caps, error);
    job->base.alloc_ms = clock_ms() - start;
    if (!allocated || !compile(job, error)) {
        vulkan_release(&job->base);
        return NULL;
    }
    return &job->base;
}

static void vulkan_shader_files(Job *base, size_t step, GHashTable *files)
{
    const VulkanProgram *program = ((VulkanJob *)base)->steps[step].program;
    g_hash_table_insert(files, "comp", g_bytes_new(program->source, strlen(program->source)));
    g_hash_table_insert(files, "spv", g_bytes_ref(program->spirv));
}

static void vulkan_shader_statistics(Job *base, size_t step, ShaderStatistics *statistics)
{
    const VulkanJob *job = (VulkanJob *)base;
    if (job->device->has_statistics)
        vulkan_read_statistics(job->device->handle, job->steps[step].program->pipeline, statistics);
}

const Api vulkan_api = {
    .enumerate = vulkan_enumerate,
    .open = vulkan_open,
    .close = vulkan_close,
    .caps = vulkan_caps,
    .prepare = vulkan_prepare,
    .release = vulkan_release,
    .upload = vulkan_upload,
    .poison = vulkan_poison,
    .dispatch = vulkan_dispatch,
    .readback = vulkan_readback,
    .shader_errors = vulkan_shader_errors,
    .shader_files = vulkan_shader_files,
    .shader_statistics = vulkan_shader_statistics,
    .export = vulkan_export,
};
