// Turns a kernel's GLSL into a compute pipeline. Every pipeline has the same layout.
#pragma once

#include "backends/vulkan/device.h"

// The layout has MAX_BINDINGS descriptors of each type, in this order.
enum { DESCRIPTOR_TYPES = 3 };
extern const VkDescriptorType vulkan_descriptor_types[DESCRIPTOR_TYPES];

typedef struct {
    VkDevice device;
    VkPipeline pipeline;
    char *source;
    GBytes *spirv;
    double compile_ms;
    bool has_run;
} VulkanProgram;

bool vulkan_compiler_open(VulkanDevice *device, GError **error);
void vulkan_compiler_close(VulkanDevice *device);
// Owned by the device.
VulkanProgram *vulkan_program(VulkanDevice *device, const Step *step, GError **error);
// The compiler's log if a whole compute shader does not compile, else NULL. The caller frees it.
char *vulkan_shader_errors(const char *source);
