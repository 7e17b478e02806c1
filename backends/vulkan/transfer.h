// Moves words between the host and buffers: straight into mapped memory, or in staged pieces.
#pragma once

#include "backends/vulkan/job.h"

// Waits for whatever the job has submitted.
bool vulkan_wait(VulkanJob *job, GError **error);
bool vulkan_upload(Job *base, const uint32_t *const *inputs, GError **error);
bool vulkan_poison(Job *base, ArrayId id, uint32_t word, GError **error);
bool vulkan_read(VulkanJob *job, ArrayId id, uint32_t *output, size_t words, GError **error);
bool vulkan_readback(Job *base, uint32_t *output, GError **error);
