// The Vulkan instance, its validation layer and its physical devices.
#pragma once

#include "backends/api.h"

#include <vulkan/vulkan.h>

typedef struct {
    VkInstance handle;
    uint32_t version;
    VkDebugUtilsMessengerEXT messenger;
    char *message; // the first from validation since the last check
} VulkanInstance;

typedef struct {
    uint32_t index, timestamp_bits;
} VulkanFamily;

// `instance` must stay where it is until it is closed.
bool vulkan_instance_open(VulkanInstance *instance, bool validate, GError **error);
void vulkan_instance_close(VulkanInstance *instance);
// The physical device at `index` and its compute queue family, or NULL if it has none.
VkPhysicalDevice vulkan_physical_device(const VulkanInstance *instance, unsigned index,
                                        DeviceInfo *info, VulkanFamily *family);
void vulkan_enumerate(GArray *devices);
