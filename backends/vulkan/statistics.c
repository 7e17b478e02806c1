#include "backends/vulkan/statistics.h"

#include <math.h>

#define FIELD(name) offsetof(ShaderStatistics, name)
#define DEVICE_FUNCTION(device, name) ((PFN_##name)vkGetDeviceProcAddr(device, #name))

// The extension leaves names to the driver. Mesa's are those of 25.0, where panvk gives only the
// size of the code. Spills that come in bytes are divided by the size of a register.
static const struct {
    const char *name;
    size_t field;
    unsigned divisor;
} names[] = {
    {"Instruction Count", FIELD(instructions), 1}, // ANV, NVK, turnip, V3DV
    // RADV
    {"VGPRs", FIELD(registers), 1},
    {"Spilled VGPRs", FIELD(spills), 1},
    {"Spilled SGPRs", FIELD(spills), 1},
    {"LDS size", FIELD(shared_bytes), 1},
    {"Instructions", FIELD(instructions), 1},
    {"Subgroups per SIMD", FIELD(waves), 1},
    // turnip
    {"Registers used", FIELD(registers), 1},
    {"STP Count", FIELD(spills), 1},
    {"Max Waves Per Core", FIELD(waves), 1},
    // ANV
    {"Max live registers", FIELD(registers), 1},
    {"Spill Count", FIELD(spills), 1},
    {"Workgroup Memory Size", FIELD(shared_bytes), 1},
    // V3DV, whose size is for 16 lanes
    {"Spill Size", FIELD(spills), 64},
    {"Thread Count", FIELD(waves), 1},
    // NVK
    {"Number of GPRs", FIELD(registers), 1},
    {"SLM Size", FIELD(spills), 4},
    // NVIDIA
    {"Register Count", FIELD(registers), 1},
    {"Local Memory Size", FIELD(spills), 4},
    {"Shared Memory Size", FIELD(shared_bytes), 1},
};

bool vulkan_has_statistics(VkPhysicalDevice physical)
{
    uint32_t count = 0;
    if (vkEnumerateDeviceExtensionProperties(physical, NULL, &count, NULL) < 0)
        return false;
    g_autofree VkExtensionProperties *extensions = g_new0(VkExtensionProperties, count);
    if (vkEnumerateDeviceExtensionProperties(physical, NULL, &count, extensions) < 0)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (g_str_equal(extensions[i].extensionName,
                        VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME))
            return true;
    return false;
}

static double value_of(const VkPipelineExecutableStatisticKHR *statistic)
{
    switch (statistic->format) {
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR:
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR:
        // NVIDIA adds 2^36 to the size of local memory.
        return (uint32_t)statistic->value.u64;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_FLOAT64_KHR:
        return statistic->value.f64;
    default:
        return NAN;
    }
}

void vulkan_add_statistic(ShaderStatistics *statistics,
                          const VkPipelineExecutableStatisticKHR *statistic)
{
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_ascii_strcasecmp(names[i].name, statistic->name) != 0)
            continue;
        double *field = G_STRUCT_MEMBER_P(statistics, names[i].field);
        *field = fmax(*field, 0) + ceil(value_of(statistic) / names[i].divisor);
    }
}

void vulkan_read_statistics(VkDevice device, VkPipeline pipeline, ShaderStatistics *statistics)
{
    PFN_vkGetPipelineExecutablePropertiesKHR get_executables =
        DEVICE_FUNCTION(device, vkGetPipelineExecutablePropertiesKHR);
    PFN_vkGetPipelineExecutableStatisticsKHR get_statistics =
        DEVICE_FUNCTION(device, vkGetPipelineExecutableStatisticsKHR);
    VkPipelineInfoKHR whole = {.sType = VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, .pipeline = pipeline};
    // A compute pipeline has one stage, and so one executable that matters.
    VkPipelineExecutableInfoKHR first = {.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
                                         .pipeline = pipeline};
    uint32_t executables = 0, count = 0;
    if (!get_executables || !get_statistics ||
        get_executables(device, &whole, &executables, NULL) < 0 || !executables ||
        get_statistics(device, &first, &count, NULL) < 0)
        return;

    g_autofree VkPipelineExecutableStatisticKHR *list =
        g_new0(VkPipelineExecutableStatisticKHR, count);
    for (uint32_t i = 0; i < count; i++)
        list[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR;
    if (get_statistics(device, &first, &count, list) < 0)
        return;
    for (uint32_t i = 0; i < count; i++)
        vulkan_add_statistic(statistics, &list[i]);
}
