// An open Vulkan device: what it can do, its queue, and its errors.
#pragma once

#include "backends/vulkan/instance.h"

#include <shaderc/shaderc.h>

typedef struct {
    VkBuffer handle;
    VkDeviceMemory memory;
    void *mapped;
    VkDeviceSize size;
    uint32_t heap;
} VulkanBuffer;

typedef struct {
    Device base;
    VulkanInstance instance;
    VkDevice handle;
    VkQueue queue;
    uint32_t version;
    VkPhysicalDeviceMemoryProperties memory;
    VkDeviceSize heap_used[VK_MAX_MEMORY_HEAPS];
    Caps caps;
    size_t max_buffer_bytes;
    bool has_statistics;
    bool staged; // transfers go through the two buffers below
    VulkanBuffer upload, download;
    VkCommandPool commands;
    VkCommandBuffer one_shot; // for transfers and other work outside a dispatch
    VkQueryPool timestamps;
    uint64_t timestamp_mask;
    double timestamp_ms;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    shaderc_compiler_t compiler;
    shaderc_compile_options_t options;
    GHashTable *programs; // VulkanProgram by source
} VulkanDevice;

// Opens the instance, reads the capabilities and makes the queue.
bool vulkan_device_open(VulkanDevice *device, GError **error);
// Fails on a bad result, or if validation reported anything since the last call.
bool vulkan_check(VulkanDevice *device, VkResult result, const char *doing, GError **error);

// Memory of the device's own that the host can map, and read at full speed.
#define SHARED_MEMORY_FLAGS                                                                        \
    (VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |                   \
     VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT)
// The best type with `flags` among the bits of `allowed`, or the count of types if none fits.
uint32_t vulkan_memory_type(const VulkanDevice *device, uint32_t allowed,
                            VkMemoryPropertyFlags flags);

// arrays.c
typedef enum { MEMORY_DEVICE, MEMORY_SHARED, MEMORY_UPLOAD, MEMORY_DOWNLOAD } MemoryUse;

bool vulkan_buffer_create(VulkanDevice *device, VulkanBuffer *buffer, size_t bytes, MemoryUse use,
                          GError **error);
// Makes the two staging buffers, unless they are there.
bool vulkan_staging_create(VulkanDevice *device, GError **error);
// Each keeps the host's cache in step with a mapped buffer, whose memory need not be coherent.
bool vulkan_buffer_write(VulkanDevice *device, const VulkanBuffer *buffer, const void *bytes,
                         size_t size, GError **error);
bool vulkan_buffer_read(VulkanDevice *device, const VulkanBuffer *buffer, void *bytes, size_t size,
                        GError **error);
void vulkan_buffer_destroy(VulkanDevice *device, VulkanBuffer *buffer);

// commands.c
// Who reads next, besides shaders and transfers. ANV flushes every cache and stalls for either.
typedef enum { READER_NONE, READER_INDIRECT, READER_HOST } Reader;

void vulkan_begin(VkCommandBuffer commands);
// Orders all earlier writes before all later shaders and transfers, and before `reader`.
void vulkan_barrier(VkCommandBuffer commands, Reader reader);
VkResult vulkan_submit(VulkanDevice *device, VkCommandBuffer commands);
// Ends the device's one-shot command buffer with a barrier, runs it and waits.
bool vulkan_run_one_shot(VulkanDevice *device, Reader reader, const char *doing, GError **error);
