// Records a plan's steps and submits them.
#pragma once

#include "backends/vulkan/job.h"

void vulkan_record_step(const VulkanJob *job, VkCommandBuffer commands, size_t index,
                        size_t extent);
bool vulkan_dispatch(Job *base, Dispatch *dispatch, GError **error);
