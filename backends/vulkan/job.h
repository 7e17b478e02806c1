// One plan on a Vulkan device.
#pragma once

#include "backends/vulkan/programs.h"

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
