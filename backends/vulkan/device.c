#include "backends/vulkan/device.h"

#include "backends/vulkan/statistics.h"

static const char *result_name(VkResult result)
{
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return "VK_ERROR_OUT_OF_HOST_MEMORY";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return "VK_ERROR_OUT_OF_DEVICE_MEMORY";
    case VK_ERROR_DEVICE_LOST:
        return "VK_ERROR_DEVICE_LOST";
    default:
        return "an error";
    }
}

bool vulkan_check(VulkanDevice *device, VkResult result, const char *doing, GError **error)
{
    g_autofree char *message = g_steal_pointer(&device->instance.message);
    bool full = result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY;
    if (message)
        backend_fail(error, BACKEND_ERROR_API, "validation message while %s: %s", doing, message);
    else if (result != VK_SUCCESS)
        backend_fail(error, full ? BACKEND_ERROR_UNSUPPORTED : BACKEND_ERROR_API,
                     "Vulkan returned %s (%d) while %s", result_name(result), result, doing);
    return result == VK_SUCCESS && !message;
}

// Drivers list their types best first.
uint32_t vulkan_memory_type(const VulkanDevice *device, uint32_t allowed,
                            VkMemoryPropertyFlags flags)
{
    uint32_t type = 0;
    while (
        type < device->memory.memoryTypeCount &&
        !(allowed >> type & 1 && (device->memory.memoryTypes[type].propertyFlags & flags) == flags))
        type++;
    return type;
}

static void read_capabilities(VulkanDevice *device, VkPhysicalDevice physical)
{
    Device *base = &device->base;
    VkPhysicalDeviceMaintenance3Properties sizes = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES,
        .maxMemoryAllocationSize = 1 << 30};
    VkPhysicalDeviceSubgroupProperties subgroups = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES,
        .pNext = &sizes,
        .subgroupSize = 1};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &subgroups};
    vkGetPhysicalDeviceProperties(physical, &all.properties);
    device->version = MIN(device->instance.version, all.properties.apiVersion);
    if (device->version >= VK_API_VERSION_1_1)
        vkGetPhysicalDeviceProperties2(physical, &all);

    const VkPhysicalDeviceLimits *limits = &all.properties.limits;
    size_t invocations =
        MIN(limits->maxComputeWorkGroupInvocations, limits->maxComputeWorkGroupSize[0]);
    Caps *caps = &device->caps;
    caps->backend = BACKEND_VULKAN;
    caps->software = base->info.kind == DEVICE_SOFTWARE;
    caps->threads = g_get_num_processors();
    caps->max_invocations =
        (unsigned)device_limit(base, "maxComputeWorkGroupInvocations", invocations, 128);
    caps->max_workgroups = (unsigned)device_limit(base, "maxComputeWorkGroupCount",
                                                  limits->maxComputeWorkGroupCount[0], 65535);
    caps->max_binding_words =
        device_limit(base, "maxStorageBufferRange", limits->maxStorageBufferRange, 1 << 27) /
        sizeof(uint32_t);
    caps->max_view_texels =
        device_limit(base, "maxTexelBufferElements", limits->maxTexelBufferElements, 65536);
    device->max_buffer_bytes =
        device_limit(base, "maxMemoryAllocationSize", sizes.maxMemoryAllocationSize, 1 << 30);
    caps->subgroup_size = subgroups.subgroupSize;
    device_record(base, "subgroupSize", subgroups.subgroupSize);
    caps->subgroup_arithmetic =
        device_feature(base, "subgroup_arithmetic",
                       subgroups.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT &&
                           subgroups.supportedOperations & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT &&
                           !base->options.minimum_limits);

    vkGetPhysicalDeviceMemoryProperties(physical, &device->memory);
    bool shared = base->info.kind != DEVICE_DISCRETE &&
                  vulkan_memory_type(device, UINT32_MAX, SHARED_MEMORY_FLAGS) <
                      device->memory.memoryTypeCount;
    device->staged =
        !device_feature(base, "mapped_memory", shared && !base->options.minimum_limits);

    device->has_statistics =
        device->version >= VK_API_VERSION_1_1 && vulkan_has_statistics(physical);
    device->timestamp_ms = (double)limits->timestampPeriod / 1e6;
}

static VkResult create_queue(VulkanDevice *device, VkPhysicalDevice physical, uint32_t family)
{
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
        .pipelineExecutableInfo = VK_TRUE};
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = device->has_statistics ? &statistics : NULL,
        .enabledExtensionCount = device->has_statistics ? 1 : 0,
        .ppEnabledExtensionNames =
            (const char *[]){VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME},
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos =
            &(VkDeviceQueueCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                       .queueFamilyIndex = family,
                                       .queueCount = 1,
                                       .pQueuePriorities = &(float){1}},
    };
    VkResult result = vkCreateDevice(physical, &info, NULL, &device->handle);
    if (result != VK_SUCCESS)
        return result;
    vkGetDeviceQueue(device->handle, family, 0, &device->queue);

    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    .queueFamilyIndex = family};
    result = vkCreateCommandPool(device->handle, &pool, NULL, &device->commands);
    if (result != VK_SUCCESS)
        return result;

    VkCommandBufferAllocateInfo one_shot = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = device->commands,
                                            .commandBufferCount = 1};
    return vkAllocateCommandBuffers(device->handle, &one_shot, &device->one_shot);
}

// The timer is optional, so a device that cannot make one still opens.
static void create_timer(VulkanDevice *device, uint32_t bits)
{
    VkQueryPoolCreateInfo queries = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                     .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                     .queryCount = 2};
    bool made =
        bits > 0 && device->timestamp_ms > 0 &&
        vkCreateQueryPool(device->handle, &queries, NULL, &device->timestamps) == VK_SUCCESS;
    device->timestamp_mask = bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
    device->base.has_timer = device_feature(&device->base, "timestamps", made);
}

bool vulkan_device_open(VulkanDevice *device, GError **error)
{
    const DeviceOptions *options = &device->base.options;
    if (!vulkan_instance_open(&device->instance, options->validate, error))
        return false;

    VulkanFamily family;
    VkPhysicalDevice physical =
        vulkan_physical_device(&device->instance, options->index, &device->base.info, &family);
    if (!physical)
        return backend_fail(error, BACKEND_ERROR_NO_DEVICE, "%s", api_no_driver[API_VULKAN]);
    read_capabilities(device, physical);
    if (!vulkan_check(device, create_queue(device, physical, family.index), "opening the device",
                      error))
        return false;
    create_timer(device, family.timestamp_bits);
    return true;
}
