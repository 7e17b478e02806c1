// Buffers, and the memory that suits each use.
#include "backends/vulkan/device.h"

enum { STAGING_BYTES = 32 << 20 };

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    VISIBLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
    COHERENT = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
};

// First choice, then one that the spec promises. Uncached memory is very slow to read.
static const VkMemoryPropertyFlags choices[][2] = {
    [MEMORY_DEVICE] = {LOCAL, 0},
    [MEMORY_SHARED] = {SHARED_MEMORY_FLAGS, VISIBLE | COHERENT},
    [MEMORY_UPLOAD] = {VISIBLE | COHERENT, VISIBLE | COHERENT},
    [MEMORY_DOWNLOAD] = {VISIBLE | CACHED, VISIBLE | COHERENT},
};

static VkResult allocate(VulkanDevice *device, VulkanBuffer *buffer, MemoryUse use)
{
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = buffer->size,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
                 VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
    };
    VkResult result = vkCreateBuffer(device->handle, &info, NULL, &buffer->handle);
    if (result != VK_SUCCESS)
        return result;

    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device->handle, buffer->handle, &needs);
    uint32_t type = vulkan_memory_type(device, needs.memoryTypeBits, choices[use][0]);
    if (type == device->memory.memoryTypeCount)
        type = vulkan_memory_type(device, needs.memoryTypeBits, choices[use][1]);
    if (needs.size > device->memory.memoryHeaps[device->memory.memoryTypes[type].heapIndex].size)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;

    VkMemoryAllocateInfo memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                   .allocationSize = needs.size,
                                   .memoryTypeIndex = type};
    result = vkAllocateMemory(device->handle, &memory, NULL, &buffer->memory);
    if (result == VK_SUCCESS)
        result = vkBindBufferMemory(device->handle, buffer->handle, buffer->memory, 0);
    if (result == VK_SUCCESS && use != MEMORY_DEVICE)
        result = vkMapMemory(device->handle, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->mapped);
    return result;
}

bool vulkan_buffer_create(VulkanDevice *device, VulkanBuffer *buffer, size_t bytes, MemoryUse use,
                          GError **error)
{
    // Whole quads, so that a shader may load the last one as a vector.
    *buffer = (VulkanBuffer){.size = round_up(bytes, 16)};
    if (buffer->size > device->max_buffer_bytes)
        return backend_fail(error, BACKEND_ERROR_UNSUPPORTED,
                            "needs a buffer of %zu bytes, and maxMemoryAllocationSize is %zu",
                            bytes, device->max_buffer_bytes);
    return vulkan_check(device, allocate(device, buffer, use), "allocating a buffer", error);
}

bool vulkan_staging_create(VulkanDevice *device, GError **error)
{
    return (device->upload.mapped ||
            vulkan_buffer_create(device, &device->upload, STAGING_BYTES, MEMORY_UPLOAD, error)) &&
           (device->download.mapped ||
            vulkan_buffer_create(device, &device->download, STAGING_BYTES, MEMORY_DOWNLOAD, error));
}

void vulkan_buffer_destroy(VulkanDevice *device, VulkanBuffer *buffer)
{
    vkDestroyBuffer(device->handle, buffer->handle, NULL);
    vkFreeMemory(device->handle, buffer->memory, NULL);
}
