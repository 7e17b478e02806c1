#include "backends/vulkan/export/export.h"

#include "backends/source.h"

const char *descriptor_type_name(VkDescriptorType type)
{
    if (type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
        return "VK_DESCRIPTOR_TYPE_STORAGE_BUFFER";
    return type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER
               ? "VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER"
               : "VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER";
}

const char *format_name(VkFormat format)
{
    return format == VK_FORMAT_R32_UINT ? "VK_FORMAT_R32_UINT" : "VK_FORMAT_R32G32B32A32_UINT";
}

static void describe_step(Job *job, size_t index, GString *text)
{
    const Step *step = plan_step_at(job->plan, index);
    for (uint32_t i = 0; i < MAX_BINDINGS && step->bindings[i].array; i++) {
        VulkanDescriptor descriptor = vulkan_descriptor(job->plan, step, i);
        g_string_append_printf(text, "    binding %u: %s", descriptor.number,
                               descriptor_type_name(descriptor.type));
        if (descriptor.format)
            g_string_append_printf(text, " of %s", format_name(descriptor.format));
        g_string_append_printf(text, ", %zu bytes of %s from byte %zu\n", descriptor.bytes,
                               export_array_name(job->plan, step->bindings[i].array),
                               descriptor.offset);
    }
    if (step->constants->name)
        g_string_append(text, "    push constants\n");
    describe_constants(step, text);
}

typedef struct {
    unsigned minor_version, invocations;
    bool subgroup_arithmetic;
} ShaderNeeds;

static void read_spirv(GBytes *spirv, ShaderNeeds *needs)
{
    enum { HEADER_WORDS = 5, VERSION_1_0 = 0x10000 };
    enum { OP_EXECUTION_MODE = 16, OP_CAPABILITY = 17, LOCAL_SIZE = 17, GROUP_NON_UNIFORM = 61 };
    const uint32_t *word = g_bytes_get_data(spirv, NULL);
    const uint32_t *end = word + g_bytes_get_size(spirv) / sizeof *word;
    needs->minor_version |= word[1] > VERSION_1_0;
    for (word += HEADER_WORDS; word < end; word += *word >> 16) {
        if ((*word & 0xFFFF) == OP_EXECUTION_MODE && word[2] == LOCAL_SIZE)
            needs->invocations = MAX(needs->invocations, word[3]);
        if ((*word & 0xFFFF) == OP_CAPABILITY && word[1] == GROUP_NON_UNIFORM)
            needs->subgroup_arithmetic = true;
    }
}

// Lists them for the README, and returns them as the members of a Needs.
static char *list_needs(const VulkanJob *job, Export *export)
{
    const Plan *plan = job->base.plan;
    ShaderNeeds shaders = {0};
    for (size_t i = 0; i < plan->steps->len; i++)
        if (job->steps[i].program)
            read_spirv(job->steps[i].program->spirv, &shaders);
    ComputeNeeds sizes = compute_needs(plan);
    const struct {
        const char *member, *limit;
        size_t value;
    } limits[] = {
        {"invocations", "maxComputeWorkGroupInvocations", shaders.invocations},
        {"workgroups", "maxComputeWorkGroupCount", sizes.workgroups},
        {"buffer_range", "maxStorageBufferRange", sizes.buffer_range},
        {"texels", "maxTexelBufferElements", sizes.view_texels},
    };
    GString *members = g_string_new(NULL);
    g_string_printf(members, "    .version = VK_API_VERSION_1_%u,\n", shaders.minor_version);
    g_string_append_printf(export->needs, "- Vulkan 1.%u, with no extension\n",
                           shaders.minor_version);
    if (shaders.subgroup_arithmetic) {
        g_string_append(members, "    .subgroup_arithmetic = true,\n");
        g_string_append(export->needs, "- subgroup arithmetic in compute shaders\n");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        if (limits[i].value == 0)
            continue;
        g_string_append_printf(members, "    .%s = %zu,\n", limits[i].member, limits[i].value);
        g_string_append_printf(export->needs, "- `%s` of at least %zu\n", limits[i].limit,
                               limits[i].value);
    }
    if (job->reader != READER_HOST)
        g_string_append(members, "    .staging = true,\n");
    g_string_append_printf(
        export->usage,
        "`kernel.h` declares the functions. `kernel_create` opens a device of its own, and prefers "
        "a discrete\nGPU; to use your device instead, change `gpu_open` in `gpu.c`. The program "
        "loads the `.spv` files, so\nafter you edit a shader, run `glslc --target-env=vulkan1.%u "
        "NAME.comp -o NAME.spv`.\n",
        shaders.minor_version);
    return g_string_free(members, false);
}

bool vulkan_export(Job *base, Export *export, GError **error)
{
    const VulkanJob *job = (VulkanJob *)base;
    if (export->target == EXPORT_WEB)
        return backend_fail(error, BACKEND_ERROR_UNSUPPORTED, "vulkan exports only with --to c");
    g_string_append(
        export->passes,
        "Each array is a VkBuffer. Each pipeline is a .spv file's `main`, with one descriptor "
        "set,\n"
        "number 0. After each step a memory barrier orders the writes of compute shaders and\n"
        "transfers before their reads and writes, and before an indirect dispatch or a read by "
        "the\n"
        "host if that comes next.\n\n");
    export_passes(export, base->plan, base, describe_step);
    if (export->target == EXPORT_PASSES)
        return true;
    g_autofree char *needs = list_needs(job, export);
    add_kernel_c(job, export, needs);
    export_add_text(export, "gpu.h", source_text("vulkan/export/gpu.h.in"));
    export_add_text(export, "gpu.c", source_text("vulkan/export/gpu.c.in"));
    export->libraries = "-lvulkan";
    export->packages = "libvulkan-dev";
    return true;
}
