// Buffers, and the memory that suits each use.
#pragma once

#include "backends/vulkan/device.h"

typedef enum { MEMORY_DEVICE, MEMORY_SHARED, MEMORY_UPLOAD, MEMORY_DOWNLOAD } MemoryUse;

bool vulkan_buffer_create(VulkanDevice *device, VulkanBuffer *buffer, size_t bytes, MemoryUse use,
                          GError **error);
// Makes the two staging buffers, unless they are there.
bool vulkan_staging_create(VulkanDevice *device, GError **error);
void vulkan_buffer_destroy(VulkanDevice *device, VulkanBuffer *buffer);
