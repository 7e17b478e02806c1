#include "tests/support/faulty_vulkan.h"

#include <dlfcn.h>
#include <glib.h>

#define REAL(function) (__extension__(__typeof__(&(function))) dlsym(RTLD_NEXT, #function))

FaultyVulkan faulty_vulkan;

static const VkMemoryType card_types[] = {
    {.propertyFlags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT},
    {.propertyFlags = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
     .heapIndex = 1},
    {.propertyFlags = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
     .heapIndex = 1},
};

static VkResult next_query(void)
{
    return --faulty_vulkan.failing_statistics_query ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY;
}

static VkResult get_executables(G_GNUC_UNUSED VkDevice device,
                                G_GNUC_UNUSED const VkPipelineInfoKHR *info, uint32_t *count,
                                G_GNUC_UNUSED VkPipelineExecutablePropertiesKHR *list)
{
    *count = 1;
    return next_query();
}

static VkResult get_statistics(G_GNUC_UNUSED VkDevice device,
                               G_GNUC_UNUSED const VkPipelineExecutableInfoKHR *info,
                               uint32_t *count, VkPipelineExecutableStatisticKHR *list)
{
    *count = 1;
    if (list)
        *list = (VkPipelineExecutableStatisticKHR){
            .name = "VGPRs",
            .format = VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR,
            .value.u64 = 24};
    return next_query();
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
VkResult vkEnumerateDeviceExtensionProperties(VkPhysicalDevice physical, const char *layer,
                                              uint32_t *count, VkExtensionProperties *list)
{
    if (!faulty_vulkan.failing_statistics_query)
        return REAL(vkEnumerateDeviceExtensionProperties)(physical, layer, count, list);
    *count = 1;
    if (list)
        *list = (VkExtensionProperties){.extensionName =
                                            VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME};
    return VK_SUCCESS;
}

VkResult vkCreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                        const VkAllocationCallbacks *allocator, VkDevice *device)
{
    VkDeviceCreateInfo real = *info;
    if (faulty_vulkan.failing_statistics_query) {
        real.pNext = NULL;
        real.enabledExtensionCount = 0;
    }
    return REAL(vkCreateDevice)(physical, &real, allocator, device);
}

PFN_vkVoidFunction vkGetDeviceProcAddr(VkDevice device, const char *name)
{
    if (faulty_vulkan.failing_statistics_query &&
        g_str_equal(name, "vkGetPipelineExecutablePropertiesKHR"))
        return (PFN_vkVoidFunction)get_executables;
    if (faulty_vulkan.failing_statistics_query &&
        g_str_equal(name, "vkGetPipelineExecutableStatisticsKHR"))
        return (PFN_vkVoidFunction)get_statistics;
    return REAL(vkGetDeviceProcAddr)(device, name);
}

VkResult vkCreateQueryPool(VkDevice device, const VkQueryPoolCreateInfo *info,
                           const VkAllocationCallbacks *allocator, VkQueryPool *pool)
{
    return faulty_vulkan.no_query_pool ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                                       : REAL(vkCreateQueryPool)(device, info, allocator, pool);
}

VkResult vkGetQueryPoolResults(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count,
                               size_t size, void *data, VkDeviceSize stride,
                               VkQueryResultFlags flags)
{
    if (!faulty_vulkan.silent_timer)
        return REAL(vkGetQueryPoolResults)(device, pool, first, count, size, data, stride, flags);
    g_assert(!(flags & VK_QUERY_RESULT_WAIT_BIT)); // it would never return
    return VK_NOT_READY;
}

void vkGetPhysicalDeviceProperties2(VkPhysicalDevice physical, VkPhysicalDeviceProperties2 *all)
{
    REAL(vkGetPhysicalDeviceProperties2)(physical, all);
    if (faulty_vulkan.card_bytes)
        all->properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
}

void vkGetPhysicalDeviceMemoryProperties(VkPhysicalDevice physical,
                                         VkPhysicalDeviceMemoryProperties *memory)
{
    REAL(vkGetPhysicalDeviceMemoryProperties)(physical, memory);
    if (!faulty_vulkan.card_bytes)
        return;
    *memory = (VkPhysicalDeviceMemoryProperties){
        .memoryTypeCount = G_N_ELEMENTS(card_types),
        .memoryHeapCount = 2,
        .memoryHeaps = {{.size = faulty_vulkan.card_bytes}, {.size = 1 << 30}}};
    memcpy(memory->memoryTypes, card_types, sizeof card_types);
}

void vkGetBufferMemoryRequirements(VkDevice device, VkBuffer buffer, VkMemoryRequirements *needs)
{
    REAL(vkGetBufferMemoryRequirements)(device, buffer, needs);
    if (faulty_vulkan.card_bytes)
        needs->memoryTypeBits = (1U << G_N_ELEMENTS(card_types)) - 1;
}

VkResult vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info,
                          const VkAllocationCallbacks *allocator, VkDeviceMemory *memory)
{
    VkMemoryAllocateInfo real = *info;
    if (faulty_vulkan.card_bytes) {
        faulty_vulkan.last_memory = card_types[info->memoryTypeIndex].propertyFlags;
        real.memoryTypeIndex = 0; // a software driver's one type serves for all
    }
    return REAL(vkAllocateMemory)(device, &real, allocator, memory);
}

VkResult vkFlushMappedMemoryRanges(VkDevice device, uint32_t count,
                                   const VkMappedMemoryRange *ranges)
{
    faulty_vulkan.flushes++;
    return REAL(vkFlushMappedMemoryRanges)(device, count, ranges);
}

VkResult vkInvalidateMappedMemoryRanges(VkDevice device, uint32_t count,
                                        const VkMappedMemoryRange *ranges)
{
    faulty_vulkan.invalidations++;
    return REAL(vkInvalidateMappedMemoryRanges)(device, count, ranges);
}

void vkCmdDispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z)
{
    faulty_vulkan.workgroups += x * y * z;
    REAL(vkCmdDispatch)(commands, x, y, z);
}

void vkCmdPipelineBarrier(VkCommandBuffer commands, VkPipelineStageFlags from,
                          VkPipelineStageFlags to, VkDependencyFlags flags, uint32_t count,
                          const VkMemoryBarrier *barriers, uint32_t buffer_count,
                          const VkBufferMemoryBarrier *buffers, uint32_t image_count,
                          const VkImageMemoryBarrier *images)
{
    faulty_vulkan.host_barriers += (barriers->dstAccessMask & VK_ACCESS_HOST_READ_BIT) != 0;
    faulty_vulkan.indirect_barriers +=
        (barriers->dstAccessMask & VK_ACCESS_INDIRECT_COMMAND_READ_BIT) != 0;
    PFN_vkCmdPipelineBarrier real = REAL(vkCmdPipelineBarrier);
    real(commands, from, to, flags, count, barriers, buffer_count, buffers, image_count, images);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
