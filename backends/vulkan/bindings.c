#include "backends/vulkan/bindings.h"

static const LimitNames limit_names = {.workgroups = "maxComputeWorkGroupCount",
                                       .buffer_range = "maxStorageBufferRange",
                                       .view_texels = "maxTexelBufferElements"};

static bool bind(VulkanJob *job, size_t step, uint32_t index, GError **error)
{
    const Binding *binding = &plan_step_at(job->base.plan, step)->bindings[index];
    const VulkanBuffer *buffer = &job->arrays[binding->array];
    VkDescriptorBufferInfo range = {.buffer = buffer->handle,
                                    .offset = binding->offset * sizeof(uint32_t),
                                    .range =
                                        binding_words(job->base.plan, binding) * sizeof(uint32_t)};

    VkBufferView view = VK_NULL_HANDLE;
    if (binding->view != VIEW_BUFFER) {
        VkBufferViewCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
            .buffer = range.buffer,
            .format =
                binding->view == VIEW_WORD_IMAGE ? VK_FORMAT_R32_UINT : VK_FORMAT_R32G32B32A32_UINT,
            .offset = range.offset,
            .range = range.range,
        };
        if (!vulkan_check(job->device, vkCreateBufferView(job->device->handle, &info, NULL, &view),
                          "creating a buffer view", error))
            return false;
        g_array_append_val(job->views, view);
    }
    uint32_t type = MIN(binding->view, DESCRIPTOR_TYPES - 1);
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = job->sets[step],
                                  .dstBinding = MAX_BINDINGS * type + index,
                                  .descriptorCount = 1,
                                  .descriptorType = vulkan_descriptor_types[type],
                                  .pBufferInfo = &range,
                                  .pTexelBufferView = &view};
    vkUpdateDescriptorSets(job->device->handle, 1, &write, 0, NULL);
    return true;
}

static bool create_set(VulkanJob *job, const Caps *caps, size_t index, GError **error)
{
    const Step *step = plan_step_at(job->base.plan, index);
    if (!step_fits(job->base.plan, step, caps, &limit_names, error))
        return false;
    VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = job->descriptors,
                                        .descriptorSetCount = 1,
                                        .pSetLayouts = &job->device->set_layout};
    bool made = vulkan_check(
        job->device, vkAllocateDescriptorSets(job->device->handle, &info, &job->sets[index]),
        "allocating descriptors", error);
    for (uint32_t i = 0; made && i < MAX_BINDINGS && step->bindings[i].array; i++)
        made = bind(job, index, i, error);
    return made;
}

bool vulkan_sets_create(VulkanJob *job, const Caps *caps, GError **error)
{
    uint32_t steps = job->base.plan->steps->len;
    VkDescriptorPoolSize sizes[DESCRIPTOR_TYPES];
    for (size_t view = 0; view < DESCRIPTOR_TYPES; view++)
        sizes[view] = (VkDescriptorPoolSize){.type = vulkan_descriptor_types[view],
                                             .descriptorCount = steps * MAX_BINDINGS};
    VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = steps,
                                       .poolSizeCount = DESCRIPTOR_TYPES,
                                       .pPoolSizes = sizes};
    bool made = vulkan_check(
        job->device, vkCreateDescriptorPool(job->device->handle, &info, NULL, &job->descriptors),
        "creating a descriptor pool", error);
    for (size_t i = 0; made && i < steps; i++)
        made = !plan_step_at(job->base.plan, i)->shader || create_set(job, caps, i, error);
    return made;
}

void vulkan_sets_destroy(VulkanJob *job)
{
    vkDestroyDescriptorPool(job->device->handle, job->descriptors, NULL);
    for (unsigned i = 0; i < job->views->len; i++)
        vkDestroyBufferView(job->device->handle, g_array_index(job->views, VkBufferView, i), NULL);
}
