// Moves words between the host and buffers.
#include "backends/webgpu/job.h"

enum { POISON_BYTES = 1 << 22 };

bool webgpu_upload(Job *base, const uint32_t *const *inputs, GError **error)
{
    const WebgpuJob *job = (WebgpuJob *)base;
    for (ArrayId id = 1; id <= base->plan->arrays->len; id++) {
        const PlanArray *array = plan_array_at(base->plan, id);
        const uint32_t *words = array_contents(array, inputs);
        if (words)
            gpu_write(job->arrays[id], 0, words, array->words * sizeof *words);
    }
    return webgpu_check(gpu_finish(base->defers_errors), "uploading", error);
}

// WebGPU fills a buffer only with zeros.
bool webgpu_poison(Job *base, ArrayId id, uint32_t word, GError **error)
{
    size_t bytes = array_bytes(base->plan, id);
    size_t piece = MIN(bytes, POISON_BYTES);
    g_autofree uint32_t *words = g_malloc(piece);
    for (size_t i = 0; i < piece / sizeof *words; i++)
        words[i] = word;
    for (size_t done = 0; done < bytes; done += piece)
        gpu_write(((WebgpuJob *)base)->arrays[id], done, words, MIN(piece, bytes - done));
    return webgpu_check(gpu_finish(false), "poisoning", error);
}

bool webgpu_read(Job *base, ArrayId id, uint32_t *output, size_t words, GError **error)
{
    const WebgpuJob *job = (WebgpuJob *)base;
    size_t bytes = words * sizeof *output;
    for (size_t done = 0; done < bytes; done += job->download_bytes) {
        size_t piece = MIN(job->download_bytes, bytes - done);
        gpu_copy(job->arrays[id], done, job->download, piece);
        Failure failure =
            gpu_read(job->download, (char *)output + done, piece, base->defers_errors);
        if (!webgpu_check(failure, "reading back", error))
            return false;
    }
    return true;
}

bool webgpu_readback(Job *base, uint32_t *output, GError **error)
{
    return job_read_output(base, webgpu_read, output, error);
}
