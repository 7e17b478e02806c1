// Recording and submitting command buffers.
#include "backends/vulkan/device.h"

void vulkan_begin(VkCommandBuffer commands)
{
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    // A failure here comes back when the buffer ends.
    vkBeginCommandBuffer(commands, &info);
}

void vulkan_barrier(VkCommandBuffer commands, Reader reader)
{
    static const struct {
        VkPipelineStageFlags stage;
        VkAccessFlags access;
    } readers[] = {
        [READER_INDIRECT] = {.stage = VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT,
                             .access = VK_ACCESS_INDIRECT_COMMAND_READ_BIT},
        [READER_HOST] = {.stage = VK_PIPELINE_STAGE_HOST_BIT, .access = VK_ACCESS_HOST_READ_BIT},
    };
    // Waiting for a shader also waits for the indirect read that launched it.
    VkPipelineStageFlags stages =
        VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
    VkAccessFlags writes = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
    VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = writes,
        .dstAccessMask = writes | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT |
                         readers[reader].access,
    };
    vkCmdPipelineBarrier(commands, stages, stages | readers[reader].stage, 0, 1, &barrier, 0, NULL,
                         0, NULL);
}

VkResult vulkan_submit(VulkanDevice *device, VkCommandBuffer commands)
{
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &commands};
    return vkQueueSubmit(device->queue, 1, &info, VK_NULL_HANDLE);
}

bool vulkan_run_one_shot(VulkanDevice *device, Reader reader, const char *doing, GError **error)
{
    vulkan_barrier(device->one_shot, reader);
    VkResult result = vkEndCommandBuffer(device->one_shot);
    if (result == VK_SUCCESS)
        result = vulkan_submit(device, device->one_shot);
    if (result == VK_SUCCESS)
        result = vkQueueWaitIdle(device->queue);
    return vulkan_check(device, result, doing, error);
}
