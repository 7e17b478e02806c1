// Writes a job as C on the Vulkan loader alone, and in words. Both come from what the job itself
// runs by: its plan, vulkan_descriptor and vulkan_barrier_before.
#pragma once

#include "backends/passes.h"
#include "backends/vulkan/job.h"

// The names of Vulkan's enumerants.
const char *descriptor_type_name(VkDescriptorType type);
const char *format_name(VkFormat format);

// kernel.c
void add_kernel_c(const VulkanJob *job, Export *export, const char *needs);
