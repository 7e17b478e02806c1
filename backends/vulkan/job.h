// One plan on a Vulkan device.
#pragma once

#include "backends/vulkan/programs.h"

// What a step that has a shader runs with.
typedef struct {
    VulkanProgram *program;
    VkDescriptorSet set;
    VkBufferView views[MAX_BINDINGS]; // of the bindings that are not plain buffers
} VulkanStep;

typedef struct {
    Job base;
    VulkanDevice *device;
    VulkanBuffer *arrays; // by ArrayId
    VulkanStep *steps;
    VkDescriptorPool descriptors;
    GArray *submissions; // of VkCommandBuffer
    uint32_t *read_back; // where STEP_READBACK puts its array
    Reader reader;       // of its results: the host, if the arrays are mapped
    bool in_flight;
} VulkanJob;

// bindings.c
// How a shader sees one of its step's bindings.
typedef struct {
    uint32_t number;
    VkDescriptorType type;
    VkFormat format; // 0 unless it is a texel buffer
    size_t offset, bytes;
} VulkanDescriptor;

VulkanDescriptor vulkan_descriptor(const Plan *plan, const Step *step, uint32_t index);
bool vulkan_sets_create(VulkanJob *job, const Caps *caps, GError **error);

// transfer.c
// Waits for whatever the job has submitted.
bool vulkan_wait(VulkanJob *job, GError **error);
bool vulkan_upload(Job *base, const uint32_t *const *inputs, GError **error);
bool vulkan_poison(Job *base, ArrayId id, uint32_t word, GError **error);
bool vulkan_read(VulkanJob *job, ArrayId id, uint32_t *output, size_t words, GError **error);
bool vulkan_readback(Job *base, uint32_t *output, GError **error);

// dispatch.c
// Whether a barrier comes before the step, and for whom. Earlier dispatches ended with one.
bool vulkan_barrier_before(const Plan *plan, size_t index, bool follows_steps, Reader *reader);
// Whether the step is the last of its submission. `work` counts that of the submission so far.
bool vulkan_ends_submission(const VulkanJob *job, size_t index, uint64_t *work);
// A program that has not yet run gets no workgroups.
void vulkan_record_step(const VulkanJob *job, VkCommandBuffer commands, size_t index);
bool vulkan_dispatch(Job *base, Dispatch *dispatch, GError **error);

// export/export.c
bool vulkan_export(Job *base, Export *export, GError **error);
