// A job's buffers, and the bind groups that show them to its steps.
#include "backends/webgpu/job.h"

enum {
    CONSTANTS_STRIDE = 256, // the coarsest offset alignment that the spec allows
    MAX_DOWNLOAD_BYTES = 1 << 26,
};

static void create_constants(WebgpuJob *job)
{
    const Plan *plan = job->base.plan;
    size_t bytes = (size_t)plan->steps->len * CONSTANTS_STRIDE;
    g_autofree uint32_t *words = g_malloc0(bytes);
    for (size_t i = 0; i < plan->steps->len; i++) {
        uint32_t *word = words + i * CONSTANTS_STRIDE / sizeof *words;
        for (const Symbol *constant = plan_step_at(plan, i)->constants; constant->name; constant++)
            *word++ = constant->value;
    }
    job->constants = gpu_create_buffer(bytes, USAGE_UNIFORM | USAGE_COPY_DST);
    gpu_write(job->constants, 0, words, bytes);
}

static Handle create_bind_group(const WebgpuJob *job, size_t index)
{
    const Step *step = plan_step_at(job->base.plan, index);
    unsigned count = webgpu_binding_count(step);
    BufferRange ranges[MAX_BINDINGS + 1];
    for (unsigned i = 0; i < count; i++) {
        const Binding *binding = &step->bindings[i];
        ranges[i] = (BufferRange){.buffer = job->arrays[binding->array],
                                  .offset = (uint32_t)(binding->offset * sizeof(uint32_t)),
                                  .bytes = (uint32_t)binding_bytes(job->base.plan, binding)};
    }
    ranges[count] = (BufferRange){.buffer = job->constants,
                                  .offset = (uint32_t)(index * CONSTANTS_STRIDE),
                                  .bytes = CONSTANTS_STRIDE};
    return gpu_create_bind_group(job->steps[index].program->pipeline, ranges, count + 1);
}

static unsigned usage_of(const Plan *plan, ArrayId id)
{
    unsigned usage = USAGE_STORAGE | USAGE_COPY_SRC | USAGE_COPY_DST;
    for (size_t i = 0; i < plan->steps->len; i++)
        usage |= plan_step_at(plan, i)->extent_from == id ? USAGE_INDIRECT : 0;
    return usage;
}

bool webgpu_buffers_create(WebgpuJob *job, GError **error)
{
    const Plan *plan = job->base.plan;
    size_t max_bytes = ((const WebgpuDevice *)job->base.device)->max_buffer_bytes;
    for (ArrayId id = 1; id <= plan->arrays->len; id++) {
        uint64_t bytes = (uint64_t)plan_array_at(plan, id)->words * sizeof(uint32_t);
        if (bytes > max_bytes / 16 * 16)
            return backend_fail(error, BACKEND_ERROR_UNSUPPORTED,
                                "needs a buffer of %" G_GUINT64_FORMAT
                                " bytes, and maxBufferSize is %zu",
                                bytes, max_bytes);
    }
    for (ArrayId id = 1; id <= plan->arrays->len; id++)
        job->arrays[id] = gpu_create_buffer(array_bytes(plan, id), usage_of(plan, id));
    size_t read_words = MAX(plan->output_words, plan_longest_target(plan, STEP_READBACK));
    job->download_bytes = MIN(read_words * sizeof(uint32_t), MAX_DOWNLOAD_BYTES);
    job->download = gpu_create_buffer(job->download_bytes, USAGE_MAP_READ | USAGE_COPY_DST);
    create_constants(job);
    for (size_t i = 0; i < plan->steps->len; i++)
        if (job->steps[i].program)
            job->steps[i].bind_group = create_bind_group(job, i);
    return webgpu_check(gpu_finish(false), "allocating buffers", error);
}
