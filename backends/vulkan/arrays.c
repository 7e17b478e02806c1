// Buffers, and the memory that suits each use.
#include "backends/vulkan/device.h"

enum {
    STAGING_BYTES = 32 << 20,
    MAX_ATOM_BYTES = 256, // the spec's bound on nonCoherentAtomSize
};

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    VISIBLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
    COHERENT = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
};

// Best first, down to one that the spec promises. Uncached memory is very slow to read.
static const VkMemoryPropertyFlags choices[][4] = {
    [MEMORY_DEVICE] = {LOCAL, 0},
    [MEMORY_SHARED] = {SHARED_MEMORY_FLAGS, VISIBLE | CACHED | COHERENT, VISIBLE | CACHED, VISIBLE},
    [MEMORY_UPLOAD] = {VISIBLE | COHERENT},
    [MEMORY_DOWNLOAD] = {VISIBLE | CACHED | COHERENT, VISIBLE | CACHED, VISIBLE},
};

static uint32_t best_type(const VulkanDevice *device, uint32_t allowed, MemoryUse use)
{
    uint32_t none = device->memory.memoryTypeCount, type = none;
    for (size_t i = 0; type == none && i < G_N_ELEMENTS(choices[use]); i++)
        type = vulkan_memory_type(device, allowed, choices[use][i]);
    return type;
}

// Past the size of a card's own memory, its driver may page to the host's and report nothing.
static bool fits_heap(const VulkanDevice *device, const VulkanBuffer *buffer)
{
    VkDeviceSize used =
        device->base.info.kind == DEVICE_DISCRETE ? device->heap_used[buffer->heap] : 0;
    return used + buffer->size <= device->memory.memoryHeaps[buffer->heap].size;
}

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
    uint32_t type = best_type(device, needs.memoryTypeBits, use);
    buffer->heap = device->memory.memoryTypes[type].heapIndex;
    if (!fits_heap(device, buffer))
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;

    VkMemoryAllocateInfo memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                   .allocationSize = needs.size,
                                   .memoryTypeIndex = type};
    result = vkAllocateMemory(device->handle, &memory, NULL, &buffer->memory);
    if (result != VK_SUCCESS)
        return result;
    device->heap_used[buffer->heap] += buffer->size;
    result = vkBindBufferMemory(device->handle, buffer->handle, buffer->memory, 0);
    if (result == VK_SUCCESS && use != MEMORY_DEVICE)
        result = vkMapMemory(device->handle, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->mapped);
    return result;
}

bool vulkan_buffer_create(VulkanDevice *device, VulkanBuffer *buffer, size_t bytes, MemoryUse use,
                          GError **error)
{
    *buffer = (VulkanBuffer){.size = bytes};
    if (buffer->size > device->max_buffer_bytes)
        return backend_fail(error, BACKEND_ERROR_UNSUPPORTED,
                            "needs a buffer of %zu bytes, and maxMemoryAllocationSize is %zu",
                            bytes, device->max_buffer_bytes);
    bool made = vulkan_check(device, allocate(device, buffer, use), "allocating a buffer", error);
    if (!made)
        vulkan_buffer_destroy(device, buffer);
    return made;
}

bool vulkan_staging_create(VulkanDevice *device, GError **error)
{
    return (device->upload.mapped ||
            vulkan_buffer_create(device, &device->upload, STAGING_BYTES, MEMORY_UPLOAD, error)) &&
           (device->download.mapped ||
            vulkan_buffer_create(device, &device->download, STAGING_BYTES, MEMORY_DOWNLOAD, error));
}

// Only the first `size` bytes: a driver may walk the whole range, a cache line at a time.
static VkMappedMemoryRange first_bytes(const VulkanBuffer *buffer, size_t size)
{
    size_t atoms = round_up(size, MAX_ATOM_BYTES);
    return (VkMappedMemoryRange){.sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
                                 .memory = buffer->memory,
                                 .size = atoms <= buffer->size ? atoms : VK_WHOLE_SIZE};
}

bool vulkan_buffer_write(VulkanDevice *device, const VulkanBuffer *buffer, const void *bytes,
                         size_t size, GError **error)
{
    VkMappedMemoryRange range = first_bytes(buffer, size);
    memcpy(buffer->mapped, bytes, size);
    return vulkan_check(device, vkFlushMappedMemoryRanges(device->handle, 1, &range), "uploading",
                        error);
}

bool vulkan_buffer_read(VulkanDevice *device, const VulkanBuffer *buffer, void *bytes, size_t size,
                        GError **error)
{
    VkMappedMemoryRange range = first_bytes(buffer, size);
    VkResult result = vkInvalidateMappedMemoryRanges(device->handle, 1, &range);
    memcpy(bytes, buffer->mapped, size);
    return vulkan_check(device, result, "reading back", error);
}

void vulkan_buffer_destroy(VulkanDevice *device, VulkanBuffer *buffer)
{
    if (buffer->memory)
        device->heap_used[buffer->heap] -= buffer->size;
    vkDestroyBuffer(device->handle, buffer->handle, NULL);
    vkFreeMemory(device->handle, buffer->memory, NULL);
    *buffer = (VulkanBuffer){0};
}
