#include "backends/vulkan/statistics.h"

#include <criterion/criterion.h>
#include <math.h>

// `report` is "name=value," for each statistic. `wanted` has the fields of ShaderStatistics.
static void expect_read_as(const char *report, const char *wanted)
{
    ShaderStatistics read = {NAN, NAN, NAN, NAN, NAN};
    g_auto(GStrv) parts = g_strsplit_set(report, "=,", -1);
    for (char **part = parts; *part; part += 2) {
        VkPipelineExecutableStatisticKHR statistic = {
            .format = VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR,
            .value.u64 = g_ascii_strtoull(part[1], NULL, 0)};
        g_strlcpy(statistic.name, part[0], sizeof statistic.name);
        vulkan_add_statistic(&read, &statistic);
    }
    g_autofree char *text = g_strdup_printf("%g %g %g %g %g", read.registers, read.spills,
                                            read.shared_bytes, read.instructions, read.waves);
    cr_expect_str_eq(text, wanted, "%s gave %s", report, text);
}

Test(vulkan_statistics, radv_spills_two_kinds_of_register)
{
    expect_read_as("SGPRs=48,VGPRs=24,Spilled SGPRs=2,Spilled VGPRs=3,Code size=900,LDS size=8192,"
                   "Scratch size=768,Subgroups per SIMD=8,Instructions=170,Pre-Sched VGPRs=11",
                   "24 5 8192 170 8");
}

Test(vulkan_statistics, turnip)
{
    expect_read_as("Max Waves Per Core=12,Instruction Count=300,Registers used=7,"
                   "Half-registers used=1,STP Count=4,LDP Count=6,Preamble Instruction Count=9",
                   "7 4 nan 300 12");
}

Test(vulkan_statistics, anv)
{
    expect_read_as("Instruction Count=90,Spill Count=2,Fill Count=5,Scratch Memory Size=1024,"
                   "Max live registers=61,Workgroup Memory Size=4096",
                   "61 2 4096 90 nan");
}

Test(vulkan_statistics, v3dv_gives_bytes_under_three_names)
{
    expect_read_as(
        "Instruction Count=80,Thread Count=4,Spill Size=192,TMU Spills=192,TMU Fills=192",
        "nan 3 nan 80 4");
}

Test(vulkan_statistics, panvk_says_nothing_of_use)
{
    expect_read_as("Code Size=512", "nan nan nan nan nan");
}

Test(vulkan_statistics, nvk_calls_scratch_memory_slm)
{
    expect_read_as("Instruction count=64,Code Size=1024,Number of GPRs=16,SLM Size=32",
                   "16 8 nan 64 nan");
}

Test(vulkan_statistics, nvidia_offsets_local_memory)
{
    expect_read_as("Register Count=22,Local Memory Size=0x1000000000,Shared Memory Size=2052",
                   "22 0 2052 nan nan");
    expect_read_as("Local Memory Size=0x1000000060", "nan 24 nan nan nan");
}
