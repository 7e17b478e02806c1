#include "backends/vulkan/programs.h"

#include "backends/glsl/clean.h"
#include "backends/source.h"

const VkDescriptorType vulkan_descriptor_types[] = {
    [VIEW_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
    [VIEW_QUADS] = VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
    [VIEW_WORD_IMAGE] = VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER,
};

static void program_free(void *data)
{
    VulkanProgram *program = data;
    vkDestroyPipeline(program->device, program->pipeline, NULL);
    g_bytes_unref(program->spirv);
    g_free(program->source);
    g_free(program);
}

static GBytes *compile(VulkanDevice *device, const char *source, const char *name, GError **error)
{
    shaderc_compilation_result_t result =
        shaderc_compile_into_spv(device->compiler, source, strlen(source), shaderc_compute_shader,
                                 name, "main", device->options);
    GBytes *spirv = NULL;
    if (shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success)
        spirv = g_bytes_new(shaderc_result_get_bytes(result), shaderc_result_get_length(result));
    else
        backend_fail(error, BACKEND_ERROR_API, "%s does not compile: %s", name,
                     shaderc_result_get_error_message(result));
    shaderc_result_release(result);
    return spirv;
}

char *vulkan_shader_errors(const char *source)
{
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        compiler, source, strlen(source), shaderc_compute_shader, "GLSL", "main", NULL);
    char *log = NULL;
    if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success)
        log = g_strdup(shaderc_result_get_error_message(result));
    shaderc_result_release(result);
    shaderc_compiler_release(compiler);
    return log;
}

static VkResult create_layout(VulkanDevice *device)
{
    VkDescriptorSetLayoutBinding bindings[DESCRIPTOR_TYPES * MAX_BINDINGS];
    for (uint32_t i = 0; i < G_N_ELEMENTS(bindings); i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){
            .binding = i,
            .descriptorType = vulkan_descriptor_types[i / MAX_BINDINGS],
            .descriptorCount = 1,
            .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
        };
    VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = G_N_ELEMENTS(bindings),
        .pBindings = bindings,
    };
    VkResult result = vkCreateDescriptorSetLayout(device->handle, &set, NULL, &device->set_layout);
    if (result != VK_SUCCESS)
        return result;

    VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &device->set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){.stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
                                                      .size = MAX_SYMBOLS * sizeof(uint32_t)},
    };
    return vkCreatePipelineLayout(device->handle, &layout, NULL, &device->layout);
}

bool vulkan_compiler_open(VulkanDevice *device, GError **error)
{
    device->programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, program_free);
    device->compiler = shaderc_compiler_initialize();
    device->options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_target_env(device->options, shaderc_target_env_vulkan,
                                           device->version >= VK_API_VERSION_1_1
                                               ? shaderc_env_version_vulkan_1_1
                                               : shaderc_env_version_vulkan_1_0);

    // The compiler builds its tables on first use. That time must not count as the first kernel's.
    g_autoptr(GBytes) empty = compile(device, "#version 450\nvoid main() {}\n", "empty", error);
    return empty && vulkan_check(device, create_layout(device), "creating layouts", error);
}

void vulkan_compiler_close(VulkanDevice *device)
{
    if (!device->programs)
        return;
    g_hash_table_unref(device->programs);
    vkDestroyPipelineLayout(device->handle, device->layout, NULL);
    vkDestroyDescriptorSetLayout(device->handle, device->set_layout, NULL);
    shaderc_compile_options_release(device->options);
    shaderc_compiler_release(device->compiler);
}

static VkResult create_pipeline(VulkanDevice *device, VulkanProgram *program)
{
    VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = g_bytes_get_size(program->spirv),
                                     .pCode = g_bytes_get_data(program->spirv, NULL)};
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .flags = device->has_statistics ? VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR : 0,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .pName = "main"},
        .layout = device->layout,
    };
    VkResult result = vkCreateShaderModule(device->handle, &code, NULL, &info.stage.module);
    if (result != VK_SUCCESS)
        return result;
    result = vkCreateComputePipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL,
                                      &program->pipeline);
    vkDestroyShaderModule(device->handle, info.stage.module, NULL);
    return result;
}

VulkanProgram *vulkan_program(VulkanDevice *device, const Step *step, GError **error)
{
    g_autofree char *draft = g_strconcat("#version 450\n", step->macros,
                                         source_expanded("vulkan/prelude.glsl"), step->body, NULL);
    VulkanProgram *program = g_hash_table_lookup(device->programs, draft);
    if (program)
        return program;

    program = g_new0(VulkanProgram, 1);
    program->device = device->handle;
    program->source = glsl_clean(draft, step->body);
    double start = clock_ms();
    program->spirv = compile(device, program->source, step->shader, NULL);
    if (!program->spirv) {
        g_autoptr(GBytes) from_draft = compile(device, draft, step->shader, error);
        program->spirv = from_draft ? compile(device, program->source, step->shader, error) : NULL;
    }
    if (!program->spirv ||
        !vulkan_check(device, create_pipeline(device, program), "creating a pipeline", error)) {
        program_free(program);
        return NULL;
    }
    program->compile_ms = clock_ms() - start;
    g_hash_table_insert(device->programs, g_steal_pointer(&draft), program);
    return program;
}
