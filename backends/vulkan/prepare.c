#include "backends/vulkan/prepare.h"

#include "backends/vulkan/arrays.h"
#include "backends/vulkan/bindings.h"
#include "backends/vulkan/commands.h"
#include "backends/vulkan/dispatch.h"

static bool create_arrays(VulkanJob *job, GError **error)
{
    Plan *plan = job->base.plan;
    bool staged =
        plan->transfer == TRANSFER_BEST ? job->device->staged : plan->transfer == TRANSFER_STAGED;
    plan_note_path(plan, staged ? "staged transfers" : "mapped transfers");
    if (staged && !vulkan_staging_create(job->device, error))
        return false;
    for (ArrayId id = 1; id <= plan->arrays->len; id++)
        if (!vulkan_buffer_create(job->device, &job->arrays[id],
                                  plan_array_at(plan, id)->words * sizeof(uint32_t),
                                  staged ? MEMORY_DEVICE : MEMORY_SHARED, error))
            return false;
    return true;
}

// Drivers may finish compiling at the first dispatch, so a pipeline is not ready until it has run.
static bool run_once(VulkanJob *job, size_t index, GError **error)
{
    // A kernel may take an index from an array that the plan clears.
    VkCommandBuffer one_shot = job->device->one_shot;
    vulkan_begin(one_shot);
    for (size_t i = 0; i < index; i++) {
        if (plan_step_at(job->base.plan, i)->kind == STEP_CLEAR) {
            vulkan_record_step(job, one_shot, i, 0);
            vulkan_barrier(one_shot);
        }
    }
    if (!vulkan_run_one_shot(job->device, "clearing", error))
        return false;

    double start = clock_ms();
    vulkan_begin(one_shot);
    vulkan_record_step(job, one_shot, index, 1);
    job->programs[index]->has_run = vulkan_run_one_shot(job->device, "compiling", error);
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
        .read_back = g_new(uint32_t, plan_read_back_words(plan)),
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
    g_free(job->read_back);
    g_free(job->sets);
    g_array_unref(job->views);
    g_free(job);
}

void vulkan_shader_files(Job *base, size_t step, GHashTable *files)
{
    const VulkanProgram *program = ((VulkanJob *)base)->programs[step];
    g_hash_table_insert(files, "comp", g_bytes_new(program->source, strlen(program->source)));
    g_hash_table_insert(files, "spv", g_bytes_ref(program->spirv));
}
