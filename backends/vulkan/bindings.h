// A descriptor set for each shader step, within the device's limits.
#pragma once

#include "backends/vulkan/job.h"

bool vulkan_sets_create(VulkanJob *job, const Caps *caps, GError **error);
void vulkan_sets_destroy(VulkanJob *job);
