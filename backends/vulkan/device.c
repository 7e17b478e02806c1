// Opens a Vulkan device and finds out what it can do.
#include "backends/vulkan/internal.h"

extern const Api vulkan_api;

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
        g_set_error(error, BACKEND_ERROR, BACKEND_ERROR_API, "validation message while %s: %s",
                    doing, message);
    else if (result != VK_SUCCESS)
        g_set_error(error, BACKEND_ERROR, full ? BACKEND_ERROR_UNSUPPORTED : BACKEND_ERROR_API,
                    "Vulkan returned %s (%d) while %s", result_name(result), result, doing);
    return result == VK_SUCCESS && !message;
}

static size_t use_limit(VulkanDevice *device, const DeviceOptions *options, const char *name,
                        size_t value, size_t promised)
{
    size_t used = options->minimum_limits ? MIN(value, promised) : value;
    device_record(&device->base, name, used);
    return used;
}
#define LIMIT(name, value, promised) use_limit(device, options, name, value, promised)

static bool use_feature(VulkanDevice *device, const DeviceOptions *options, const char *name,
                        bool present)
{
    present = present && feature_allowed(options, name);
    device_record(&device->base, name, present);
    return present;
}

static void read_limits(VulkanDevice *device, VkPhysicalDevice physical,
                        const DeviceOptions *options)
{
    VkPhysicalDeviceMaintenance3Properties sizes = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES,
        .maxMemoryAllocationSize = 1 << 30};
    VkPhysicalDeviceSubgroupProperties subgroups = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES, &sizes, .subgroupSize = 1};
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroups};
    vkGetPhysicalDeviceProperties(physical, &all.properties);
    device->version = MIN(device->instance.version, all.properties.apiVersion);
    if (device->version >= VK_API_VERSION_1_1)
        vkGetPhysicalDeviceProperties2(physical, &all);

    const VkPhysicalDeviceLimits *limits = &all.properties.limits;
    size_t invocations =
        MIN(limits->maxComputeWorkGroupInvocations, limits->maxComputeWorkGroupSize[0]);
    Caps *caps = &device->caps;
    caps->backend = BACKEND_VULKAN;
    caps->software = device->base.info.kind == DEVICE_SOFTWARE;
    caps->threads = g_get_num_processors();
    caps->max_invocations = (unsigned)LIMIT("maxComputeWorkGroupInvocations", invocations, 128);
    caps->max_workgroups =
        (unsigned)LIMIT("maxComputeWorkGroupCount", limits->maxComputeWorkGroupCount[0], 65535);
    caps->max_binding_words =
        LIMIT("maxStorageBufferRange", limits->maxStorageBufferRange, 1 << 27) / sizeof(uint32_t);
    caps->max_view_texels = LIMIT("maxTexelBufferElements", limits->maxTexelBufferElements, 65536);
    device->max_buffer_bytes =
        LIMIT("maxMemoryAllocationSize", sizes.maxMemoryAllocationSize, 1 << 30);
    caps->subgroup_size = subgroups.subgroupSize;
    device_record(&device->base, "subgroupSize", subgroups.subgroupSize);
    caps->subgroup_arithmetic =
        use_feature(device, options, "subgroup_arithmetic",
                    subgroups.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT &&
                        subgroups.supportedOperations & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT &&
                        !options->minimum_limits);
    device->timestamp_ms = (double)limits->timestampPeriod / 1e6;

    vkGetPhysicalDeviceMemoryProperties(physical, &device->memory);
    device->staged = !use_feature(device, options, "mapped_memory",
                                  vulkan_has_shared_memory(device) && !options->minimum_limits);
}

static void read_timer(VulkanDevice *device, VkPhysicalDevice physical, uint32_t family,
                       const DeviceOptions *options)
{
    uint32_t count = family + 1;
    g_autofree VkQueueFamilyProperties *families = g_new0(VkQueueFamilyProperties, count);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    uint32_t bits = families[family].timestampValidBits;
    device->timestamp_mask = bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
    device->base.has_timer =
        use_feature(device, options, "timestamps", bits > 0 && device->timestamp_ms > 0);
}

static VkResult create_queue(VulkanDevice *device, VkPhysicalDevice physical, uint32_t family)
{
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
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

    VkCommandBufferAllocateInfo errand = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandPool = device->commands,
                                          .commandBufferCount = 1};
    result = vkAllocateCommandBuffers(device->handle, &errand, &device->errand);
    if (result != VK_SUCCESS)
        return result;

    VkQueryPoolCreateInfo queries = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                     .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                     .queryCount = 2};
    return vkCreateQueryPool(device->handle, &queries, NULL, &device->timestamps);
}

static Device *vulkan_open(const DeviceOptions *options, GError **error)
{
    double start = clock_ms();
    VulkanDevice *device = g_new0(VulkanDevice, 1);
    g_autoptr(Device) base = &device->base;
    device_init(base, &vulkan_api);
    if (!vulkan_instance_open(&device->instance, options->validate, error))
        return NULL;

    uint32_t family = 0;
    VkPhysicalDevice physical =
        vulkan_physical_device(&device->instance, options->index, &base->info, &family);
    if (!physical) {
        g_set_error_literal(error, BACKEND_ERROR, BACKEND_ERROR_NO_DEVICE, api_remedy(API_VULKAN));
        return NULL;
    }
    read_limits(device, physical, options);
    read_timer(device, physical, family, options);
    if (!vulkan_check(device, create_queue(device, physical, family), "opening the device",
                      error) ||
        !vulkan_compiler_open(device, error))
        return NULL;
    if (device->staged && !vulkan_staging_create(device, error))
        return NULL;
    base->context_ms = clock_ms() - start;
    return g_steal_pointer(&base);
}

static void vulkan_close(Device *base)
{
    VulkanDevice *device = (VulkanDevice *)base;
    if (device->handle) {
        vkDeviceWaitIdle(device->handle);
        vulkan_compiler_close(device);
        vulkan_buffer_destroy(device, &device->upload);
        vulkan_buffer_destroy(device, &device->download);
        vkDestroyQueryPool(device->handle, device->timestamps, NULL);
        vkDestroyCommandPool(device->handle, device->commands, NULL);
        vkDestroyDevice(device->handle, NULL);
    }
    vulkan_instance_close(&device->instance);
    g_free(device);
}

static Caps vulkan_caps(const Device *device, G_GNUC_UNUSED BackendId backend)
{
    return ((const VulkanDevice *)device)->caps;
}

const Api vulkan_api = {
    .enumerate = vulkan_enumerate,
    .open = vulkan_open,
    .close = vulkan_close,
    .caps = vulkan_caps,
    .prepare = vulkan_prepare,
    .release = vulkan_release,
    .upload = vulkan_upload,
    .poison = vulkan_poison,
    .dispatch = vulkan_dispatch,
    .readback = vulkan_readback,
    .shader_files = vulkan_shader_files,
};
