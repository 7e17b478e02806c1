// Moves words between the host and buffers: straight into mapped memory, or in staged pieces.
#include "backends/vulkan/job.h"

bool vulkan_wait(VulkanJob *job, GError **error)
{
    VkResult result = job->in_flight ? vkQueueWaitIdle(job->device->queue) : VK_SUCCESS;
    job->in_flight = false;
    return vulkan_check(job->device, result, "dispatching", error);
}

static bool copy_piece(VulkanDevice *device, VkBuffer from, VkBuffer to, VkBufferCopy piece,
                       Reader reader, GError **error)
{
    vulkan_begin(device->one_shot);
    vkCmdCopyBuffer(device->one_shot, from, to, 1, &piece);
    return vulkan_run_one_shot(device, reader, "copying through the staging buffer", error);
}

static bool write_buffer(VulkanDevice *device, const VulkanBuffer *buffer, const char *bytes,
                         size_t size, GError **error)
{
    if (buffer->mapped)
        return vulkan_buffer_write(device, buffer, bytes, size, error);
    for (size_t done = 0; done < size; done += device->upload.size) {
        VkBufferCopy piece = {.dstOffset = done, .size = MIN(device->upload.size, size - done)};
        if (!vulkan_buffer_write(device, &device->upload, bytes + done, piece.size, error) ||
            !copy_piece(device, device->upload.handle, buffer->handle, piece, READER_NONE, error))
            return false;
    }
    return true;
}

bool vulkan_upload(Job *base, const uint32_t *const *inputs, GError **error)
{
    VulkanJob *job = (VulkanJob *)base;
    for (ArrayId id = 1; id <= base->plan->arrays->len; id++) {
        const PlanArray *array = plan_array_at(base->plan, id);
        const uint32_t *words = array_contents(array, inputs);
        if (words && !write_buffer(job->device, &job->arrays[id], (const char *)words,
                                   array->words * sizeof *words, error))
            return false;
    }
    return true;
}

bool vulkan_poison(Job *base, ArrayId id, uint32_t word, GError **error)
{
    VulkanJob *job = (VulkanJob *)base;
    vulkan_begin(job->device->one_shot);
    vkCmdFillBuffer(job->device->one_shot, job->arrays[id].handle, 0, VK_WHOLE_SIZE, word);
    return vulkan_run_one_shot(job->device, job->reader, "poisoning", error);
}

bool vulkan_read(VulkanJob *job, ArrayId id, uint32_t *output, size_t words, GError **error)
{
    VulkanDevice *device = job->device;
    const VulkanBuffer *buffer = &job->arrays[id];
    size_t size = words * sizeof *output;
    if (!vulkan_wait(job, error))
        return false;
    if (buffer->mapped)
        return vulkan_buffer_read(device, buffer, output, size, error);
    for (size_t done = 0; done < size; done += device->download.size) {
        VkBufferCopy piece = {.srcOffset = done, .size = MIN(device->download.size, size - done)};
        if (!copy_piece(device, buffer->handle, device->download.handle, piece, READER_HOST,
                        error) ||
            !vulkan_buffer_read(device, &device->download, (char *)output + done, piece.size,
                                error))
            return false;
    }
    return true;
}

static bool read_array(Job *base, ArrayId array, uint32_t *output, size_t words, GError **error)
{
    return vulkan_read((VulkanJob *)base, array, output, words, error);
}

bool vulkan_readback(Job *base, uint32_t *output, GError **error)
{
    return job_read_output(base, read_array, output, error);
}
