// What a driver's compiler says of a pipeline, through VK_KHR_pipeline_executable_properties.
#pragma once

#include "backends/api.h"

#include <vulkan/vulkan.h>

bool vulkan_has_statistics(VkPhysicalDevice physical);
// For a pipeline that was made to capture them. A query that fails sets nothing.
void vulkan_read_statistics(VkDevice device, VkPipeline pipeline, ShaderStatistics *statistics);
// Adds one of the driver's statistics to the field that its name stands for, if there is one.
void vulkan_add_statistic(ShaderStatistics *statistics,
                          const VkPipelineExecutableStatisticKHR *statistic);
