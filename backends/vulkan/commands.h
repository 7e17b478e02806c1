// Recording and submitting command buffers.
#pragma once

#include "backends/vulkan/device.h"

void vulkan_begin(VkCommandBuffer commands);
// Orders all earlier writes before all later work, and before the host's reads.
void vulkan_barrier(VkCommandBuffer commands);
VkResult vulkan_submit(VulkanDevice *device, VkCommandBuffer commands);
// Ends the device's one-shot command buffer with a barrier, runs it and waits.
bool vulkan_run_one_shot(VulkanDevice *device, const char *doing, GError **error);
