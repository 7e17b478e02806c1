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
bool vulkan_sets_create(VulkanJob *job, const Caps *caps, GError **error);

// transfer.c
// Waits for whatever the job has submitted.
bool vulkan_wait(VulkanJob *job, GError **error);
bool vulkan_upload(Job *base, const uint32_t *const *inputs, GError **error);
bool vulkan_poison(Job *base, ArrayId id, uint32_t word, GError **error);
bool vulkan_read(VulkanJob *job, ArrayId id, uint32_t *output, size_t words, GError **error);
bool vulkan_readback(Job *base, uint32_t *output, GError **error);

// dispatch.c
// A program that has not yet run gets no workgroups.
void vulkan_record_step(const VulkanJob *job, VkCommandBuffer commands, size_t index);
bool vulkan_dispatch(Job *base, Dispatch *dispatch, GError **error);
