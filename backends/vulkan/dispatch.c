// Records a plan's steps and submits them.
#include "backends/vulkan/job.h"

// The position of the next step to record, among all the repeats of a plan.
typedef struct {
    VulkanJob *job;
    size_t done, total;
    bool timed;
} Cursor;

static bool is_indirect(const Plan *plan, size_t index)
{
    return plan_step_at(plan, index)->extent_from && !plan_knows_extent(plan, index);
}

static void launch(const VulkanJob *job, VkCommandBuffer commands, size_t index)
{
    const Step *step = plan_step_at(job->base.plan, index);
    if (!job->steps[index].program->has_run) // this run only finishes compiling
        vkCmdDispatch(commands, 0, 1, 1);
    else if (is_indirect(job->base.plan, index))
        vkCmdDispatchIndirect(commands, job->arrays[step->extent_from].handle, 0);
    else if (step->extent_from)
        vkCmdDispatch(commands, (uint32_t)MIN(job->read_back[0], step->extent), 1, 1);
    else
        vkCmdDispatch(commands, (uint32_t)step->extent, 1, 1);
}

void vulkan_record_step(const VulkanJob *job, VkCommandBuffer commands, size_t index)
{
    const Step *step = plan_step_at(job->base.plan, index);
    const VulkanBuffer *target = &job->arrays[step->target];
    if (step->kind == STEP_CLEAR) {
        vkCmdFillBuffer(commands, target->handle, 0, VK_WHOLE_SIZE, 0);
    } else if (step->kind == STEP_COPY) {
        vkCmdCopyBuffer(commands, job->arrays[step->bindings[0].array].handle, target->handle, 1,
                        &(VkBufferCopy){.size = target->size});
    } else if (step->kind == STEP_COMPUTE) {
        uint32_t constants[MAX_SYMBOLS] = {0};
        for (size_t i = 0; step->constants[i].name; i++)
            constants[i] = step->constants[i].value;
        VkPipelineLayout layout = job->device->layout;
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                          job->steps[index].program->pipeline);
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1,
                                &job->steps[index].set, 0, NULL);
        vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof constants,
                           constants);
        launch(job, commands, index);
    }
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

static const Step *step_before(const Cursor *cursor)
{
    const Plan *plan = cursor->job->base.plan;
    return plan_step_at(plan, (cursor->done + plan->steps->len - 1) % plan->steps->len);
}

bool vulkan_barrier_before(const Plan *plan, size_t index, bool follows_steps, Reader *reader)
{
    StepKind kind = plan_step_at(plan, index)->kind;
    *reader = is_indirect(plan, index) ? READER_INDIRECT
              : kind == STEP_READBACK  ? READER_HOST
                                       : READER_NONE;
    return *reader == READER_INDIRECT || (follows_steps && kind != STEP_SUBMIT);
}

bool vulkan_ends_submission(const VulkanJob *job, size_t index, uint64_t *work)
{
    const Step *step = plan_step_at(job->base.plan, index);
    *work += step_work(job->base.plan, step);
    bool ends = step->kind == STEP_SUBMIT || step->kind == STEP_READBACK ||
                *work >= job_submission_work(&job->base);
    *work = ends ? 0 : *work;
    return ends;
}

// Fills one command buffer: up to a step that ends a submission, or until it has enough work.
static VkResult record_submission(Cursor *cursor, VkCommandBuffer commands)
{
    const Plan *plan = cursor->job->base.plan;
    VkQueryPool timestamps = cursor->job->device->timestamps;
    if (cursor->timed && cursor->done == 0) {
        vkCmdResetQueryPool(commands, timestamps, 0, 2);
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, timestamps, 0);
    }
    uint64_t work = 0;
    for (bool ends = false; cursor->done < cursor->total && !ends; cursor->done++) {
        size_t index = cursor->done % plan->steps->len;
        Reader reader = READER_NONE;
        if (vulkan_barrier_before(plan, index, cursor->done > 0, &reader))
            vulkan_barrier(commands, reader == READER_HOST ? cursor->job->reader : reader);
        vulkan_record_step(cursor->job, commands, index);
        ends = vulkan_ends_submission(cursor->job, index, &work);
    }
    if (cursor->done == cursor->total)
        vulkan_barrier(commands, cursor->job->reader);
    if (cursor->timed && cursor->done == cursor->total)
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps, 1);
    return vkEndCommandBuffer(commands);
}

// The steps after a readback may depend on what it reads. `count` gets the command buffers filled.
static VkResult record_until_readback(Cursor *cursor, unsigned *count)
{
    VkResult result = VK_SUCCESS;
    do {
        VkCommandBuffer commands = VK_NULL_HANDLE;
        result = begin_submission(cursor->job, (*count)++, &commands);
        if (result == VK_SUCCESS)
            result = record_submission(cursor, commands);
    } while (result == VK_SUCCESS && cursor->done < cursor->total &&
             step_before(cursor)->kind != STEP_READBACK);
    return result;
}

// Negative if the driver has no answer. The queue is idle, so waiting for one could only hang.
static double read_timer(const VulkanDevice *device)
{
    uint64_t ticks[2] = {0};
    if (vkGetQueryPoolResults(device->handle, device->timestamps, 0, 2, sizeof ticks, ticks,
                              sizeof *ticks, VK_QUERY_RESULT_64_BIT) != VK_SUCCESS)
        return -1;
    return (double)((ticks[1] - ticks[0]) & device->timestamp_mask) * device->timestamp_ms;
}

bool vulkan_dispatch(Job *base, Dispatch *dispatch, GError **error)
{
    VulkanJob *job = (VulkanJob *)base;
    VulkanDevice *device = job->device;
    Cursor cursor = {.job = job,
                     .total = (size_t)MAX(dispatch->repeats, 1) * base->plan->steps->len,
                     .timed = dispatch->use_timer && !dispatch->no_wait && base->device->has_timer};
    double start = 0;
    dispatch->submit_ms = 0;
    for (bool first = true; cursor.done < cursor.total; first = false) {
        double recording = clock_ms();
        unsigned count = 0;
        VkResult result = record_until_readback(&cursor, &count);
        // Wall time leaves out the first recording, which a program could do ahead of time.
        start = first ? clock_ms() : start;
        for (unsigned i = 0; i < count && result == VK_SUCCESS; i++)
            result = vulkan_submit(device, g_array_index(job->submissions, VkCommandBuffer, i));
        dispatch->submit_ms += clock_ms() - recording;

        const Step *last = step_before(&cursor);
        job->in_flight = true;
        if (!vulkan_check(device, result, "dispatching", error) ||
            (last->kind == STEP_READBACK &&
             !vulkan_read(job, last->target, job->read_back,
                          plan_array_at(base->plan, last->target)->words, error)))
            return false;
    }
    bool finished = dispatch->no_wait || vulkan_wait(job, error);
    dispatch->wall_ms = clock_ms() - start;
    dispatch->device_ms = finished && cursor.timed ? read_timer(device) : -1;
    job_note_speed(base, dispatch);
    return finished;
}
