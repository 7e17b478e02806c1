// Allocates a plan's arrays and compiles its shaders, and frees them again.
#pragma once

#include "backends/vulkan/job.h"

Job *vulkan_prepare(Device *base, const Caps *caps, Plan *plan, GError **error);
void vulkan_release(Job *base);
void vulkan_shader_files(Job *base, size_t step, GHashTable *files);
