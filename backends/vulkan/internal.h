// Shared by the files of the Vulkan backend.
#pragma once

#include "backends/backend.h"

#include <shaderc/shaderc.h>
#include <vulkan/vulkan.h>

// instance.c

typedef struct {
    VkInstance handle;
    uint32_t version;
    VkDebugUtilsMessengerEXT messenger;
    char *message; // the first from validation since the last check
} VulkanInstance;

// `instance` must stay where it is until it is closed.
bool vulkan_instance_open(VulkanInstance *instance, bool validate, GError **error);
void vulkan_instance_close(VulkanInstance *instance);
// The physical device at `index` and its compute queue family, or NULL if it has none.
VkPhysicalDevice vulkan_physical_device(const VulkanInstance *instance, unsigned index,
                                        DeviceInfo *info, uint32_t *family);
void vulkan_enumerate(GArray *devices);

// device.c

typedef struct {
    VkBuffer handle;
    VkDeviceMemory memory;
    void *mapped;
    VkDeviceSize size;
} VulkanBuffer;

typedef struct {
    Device base;
    VulkanInstance instance;
    VkDevice handle;
    VkQueue queue;
    uint32_t version;
    VkPhysicalDeviceMemoryProperties memory;
    Caps caps;
    size_t max_buffer_bytes;
    bool staged; // transfers go through the two buffers below
    VulkanBuffer upload, download;
    VkCommandPool commands;
    VkCommandBuffer errand; // for transfers and other work outside a dispatch
    VkQueryPool timestamps;
    uint64_t timestamp_mask;
    double timestamp_ms;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    shaderc_compiler_t compiler;
    shaderc_compile_options_t options;
    GHashTable *programs; // VulkanProgram by source
} VulkanDevice;

// Fails on a bad result, or if validation reported anything since the last call.
bool vulkan_check(VulkanDevice *device, VkResult result, const char *doing, GError **error);

// commands.c

void vulkan_begin(VkCommandBuffer commands);
// Orders all earlier writes before all later work, and before the host's reads.
void vulkan_barrier(VkCommandBuffer commands);
VkResult vulkan_submit(VulkanDevice *device, VkCommandBuffer commands);
// Ends the errand's commands with a barrier, runs them and waits.
bool vulkan_run_errand(VulkanDevice *device, const char *doing, GError **error);

// arrays.c

typedef enum { MEMORY_DEVICE, MEMORY_SHARED, MEMORY_UPLOAD, MEMORY_DOWNLOAD } MemoryUse;

// Whether the device's own memory can be mapped and read by the host at full speed.
bool vulkan_has_shared_memory(const VulkanDevice *device);
bool vulkan_buffer_create(VulkanDevice *device, VulkanBuffer *buffer, size_t bytes, MemoryUse use,
                          GError **error);
// Makes the two staging buffers, unless they are there.
bool vulkan_staging_create(VulkanDevice *device, GError **error);
void vulkan_buffer_destroy(VulkanDevice *device, VulkanBuffer *buffer);

// programs.c

typedef struct {
    VkDevice device;
    VkPipeline pipeline;
    char *source;
    GBytes *spirv;
    double compile_ms;
    bool has_run;
} VulkanProgram;

bool vulkan_compiler_open(VulkanDevice *device, GError **error);
void vulkan_compiler_close(VulkanDevice *device);
// Owned by the device.
VulkanProgram *vulkan_program(VulkanDevice *device, const Step *step, GError **error);

// job.c

typedef struct {
    Job base;
    VulkanDevice *device;
    VulkanBuffer *arrays;     // by ArrayId
    VulkanProgram **programs; // by step
    VkDescriptorSet *sets;    // by step
    VkDescriptorPool descriptors;
    GArray *views;       // of VkBufferView
    GArray *submissions; // of VkCommandBuffer
    uint32_t *read_back; // where STEP_READBACK puts its array
    bool in_flight;
} VulkanJob;

Job *vulkan_prepare(Device *base, const Caps *caps, Plan *plan, GError **error);
void vulkan_release(Job *base);
void vulkan_shader_files(Job *base, size_t step, GHashTable *files);

// dispatch.c

void vulkan_record_step(const VulkanJob *job, VkCommandBuffer commands, size_t index,
                        size_t extent);
bool vulkan_dispatch(Job *base, Dispatch *dispatch, GError **error);
// For whatever the job has submitted.
bool vulkan_wait(VulkanJob *job, GError **error);

// bindings.c

// The layout has MAX_BINDINGS descriptors of each type, in this order.
enum { DESCRIPTOR_TYPES = 3 };
extern const VkDescriptorType vulkan_descriptor_types[DESCRIPTOR_TYPES];
bool vulkan_sets_create(VulkanJob *job, const Caps *caps, GError **error);
void vulkan_sets_destroy(VulkanJob *job);

// transfer.c

bool vulkan_upload(Job *base, const uint32_t *const *inputs, GError **error);
bool vulkan_poison(Job *base, ArrayId id, uint32_t word, GError **error);
bool vulkan_read(VulkanJob *job, ArrayId id, uint32_t *output, size_t words, GError **error);
bool vulkan_readback(Job *base, uint32_t *output, GError **error);
