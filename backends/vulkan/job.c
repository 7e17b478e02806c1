// The life of one plan on a Vulkan device.
#include "backends/vulkan/internal.h"

static bool create_arrays(VulkanJob *job, GError **error)
{
    Plan *plan = job->base.plan;
    plan_note_path(plan, job->device->staged ? "staged transfers" : "mapped transfers");
    for (ArrayId id = 1; id <= plan->arrays->len; id++)
        if (!vulkan_buffer_create(job->device, &job->arrays[id],
                                  plan_array_at(plan, id)->words * sizeof(uint32_t),
                                  job->device->staged ? MEMORY_DEVICE : MEMORY_SHARED, error))
            return false;
    return true;
}

static void record_step(const VulkanJob *job, VkCommandBuffer commands, size_t index, size_t extent)
{
    const Step *step = plan_step_at(job->base.plan, index);
    const VulkanBuffer *target = &job->arrays[step->target];
    if (step->kind == STEP_CLEAR) {
        vkCmdFillBuffer(commands, target->handle, 0, VK_WHOLE_SIZE, 0);
    } else if (step->kind == STEP_COPY) {
        vkCmdCopyBuffer(commands, job->arrays[step->bindings[0].array].handle, target->handle, 1,
                        &(VkBufferCopy){.size = target->size});
    } else {
        uint32_t constants[MAX_SYMBOLS];
        for (size_t i = 0; i < MAX_SYMBOLS; i++)
            constants[i] = step->constants[i].value;
        VkPipelineLayout layout = job->device->layout;
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, job->programs[index]->pipeline);
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1,
                                &job->sets[index], 0, NULL);
        vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof constants,
                           constants);
        vkCmdDispatch(commands, (uint32_t)extent, 1, 1);
    }
}

// Drivers may finish compiling at the first dispatch, so a pipeline is not ready until it has run.
static bool run_once(VulkanJob *job, size_t index, GError **error)
{
    // A kernel may take an index from an array that the plan clears.
    VkCommandBuffer errand = job->device->errand;
    vulkan_begin(errand);
    for (size_t i = 0; i < index; i++) {
        if (plan_step_at(job->base.plan, i)->kind == STEP_CLEAR) {
            record_step(job, errand, i, 0);
            vulkan_barrier(errand);
        }
    }
    if (!vulkan_run_errand(job->device, "clearing", error))
        return false;

    double start = clock_ms();
    vulkan_begin(errand);
    record_step(job, errand, index, 1);
    job->programs[index]->has_run = vulkan_run_errand(job->device, "compiling", error);
    job->programs[index]->compile_ms += clock_ms() - start;
    return job->programs[index]->has_run;
}

static bool compile(VulkanJob *job, GError **error)
{
    const Plan *plan = job->base.plan;
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < plan->steps->len; i++) {
        if (!plan_step_at(plan, i)->shader)
            continue;
        VulkanProgram *program = vulkan_program(job->device, plan_step_at(plan, i), error);
        job->programs[i] = program;
        if (!program || (!program->has_run && !run_once(job, i, error)))
            return false;
        if (g_hash_table_add(counted, program))
            job->base.compile_ms += program->compile_ms;
    }
    return true;
}

Job *vulkan_prepare(Device *base, const Caps *caps, Plan *plan, GError **error)
{
    VulkanJob *job = g_new(VulkanJob, 1);
    *job = (VulkanJob){
        .base = {.device = base, .plan = plan},
        .device = (VulkanDevice *)base,
        .arrays = g_new0(VulkanBuffer, plan->arrays->len + 1),
        .programs = g_new0(VulkanProgram *, plan->steps->len),
        .sets = g_new0(VkDescriptorSet, plan->steps->len),
        .views = g_array_new(false, false, sizeof(VkBufferView)),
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

void vulkan_release(Job *base)
{
    VulkanJob *job = (VulkanJob *)base;
    VulkanDevice *device = job->device;
    vkQueueWaitIdle(device->queue);
    if (job->submissions->len)
        vkFreeCommandBuffers(device->handle, device->commands, job->submissions->len,
                             &g_array_index(job->submissions, VkCommandBuffer, 0));
    vulkan_sets_destroy(job);
    for (ArrayId id = 1; id <= base->plan->arrays->len; id++)
        vulkan_buffer_destroy(device, &job->arrays[id]);
    g_array_unref(job->submissions);
    g_free(job->arrays);
    g_free(job->programs);
    g_free(job->sets);
    g_array_unref(job->views);
    g_free(job);
}

// Begins the job's command buffer number `index`, allocating it if it is new.
static VkResult begin_submission(VulkanJob *job, unsigned index, VkCommandBuffer *commands)
{
    if (index == job->submissions->len) {
        VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = job->device->commands,
                                            .commandBufferCount = 1};
        VkResult result = vkAllocateCommandBuffers(job->device->handle, &info, commands);
        if (result != VK_SUCCESS)
            return result;
        g_array_append_val(job->submissions, *commands);
    }
    *commands = g_array_index(job->submissions, VkCommandBuffer, index);
    vulkan_begin(*commands);
    return VK_SUCCESS;
}

// Records the plan into as many command buffers as its work calls for, and counts them.
static VkResult record(VulkanJob *job, unsigned repeats, bool timed, unsigned *count)
{
    const Plan *plan = job->base.plan;
    VkQueryPool timestamps = job->device->timestamps;
    size_t total = (size_t)repeats * plan->steps->len;
    VkResult result = VK_SUCCESS;
    for (size_t done = 0; done < total && result == VK_SUCCESS; ++*count) {
        VkCommandBuffer commands = VK_NULL_HANDLE;
        result = begin_submission(job, *count, &commands);
        if (result != VK_SUCCESS)
            break;
        if (timed && done == 0) {
            vkCmdResetQueryPool(commands, timestamps, 0, 2);
            vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, timestamps, 0);
        }
        for (size_t work = 0; done < total && work < SUBMISSION_WORK; done++) {
            size_t index = done % plan->steps->len;
            record_step(job, commands, index, plan_step_at(plan, index)->extent);
            vulkan_barrier(commands);
            work += step_work(plan, plan_step_at(plan, index));
        }
        if (timed && done == total)
            vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps, 1);
        result = vkEndCommandBuffer(commands);
    }
    return result;
}

bool vulkan_dispatch(Job *base, Dispatch *dispatch, GError **error)
{
    VulkanJob *job = (VulkanJob *)base;
    VulkanDevice *device = job->device;
    bool timed = dispatch->use_timer && base->device->has_timer;

    double recording = clock_ms();
    unsigned count = 0;
    VkResult result = record(job, MAX(dispatch->repeats, 1), timed, &count);

    double start = clock_ms();
    for (unsigned i = 0; i < count && result == VK_SUCCESS; i++)
        result = vulkan_submit(device, g_array_index(job->submissions, VkCommandBuffer, i));
    dispatch->submit_ms = clock_ms() - recording;
    if (result == VK_SUCCESS)
        result = vkQueueWaitIdle(device->queue);
    dispatch->wall_ms = clock_ms() - start;

    dispatch->device_ms = -1;
    if (timed && result == VK_SUCCESS) {
        uint64_t ticks[2] = {0};
        result =
            vkGetQueryPoolResults(device->handle, device->timestamps, 0, 2, sizeof ticks, ticks,
                                  sizeof *ticks, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
        dispatch->device_ms =
            (double)((ticks[1] - ticks[0]) & device->timestamp_mask) * device->timestamp_ms;
    }
    return vulkan_check(device, result, "dispatching", error);
}

void vulkan_shader_files(Job *base, size_t step, GHashTable *files)
{
    const VulkanProgram *program = ((VulkanJob *)base)->programs[step];
    g_hash_table_insert(files, "comp", g_bytes_new(program->source, strlen(program->source)));
    g_hash_table_insert(files, "spv", g_bytes_ref(program->spirv));
}
