// A descriptor set for each shader step, within the device's limits.
#include "backends/vulkan/job.h"

static const LimitNames limit_names = {.workgroups = "maxComputeWorkGroupCount",
                                       .buffer_range = "maxStorageBufferRange",
                                       .view_texels = "maxTexelBufferElements"};

VulkanDescriptor vulkan_descriptor(const Plan *plan, const Step *step, uint32_t index)
{
    const Binding *binding = &step->bindings[index];
    uint32_t type = MIN(binding->view, DESCRIPTOR_TYPES - 1);
    VkFormat format =
        view_texel_words(binding->view) == 1 ? VK_FORMAT_R32_UINT : VK_FORMAT_R32G32B32A32_UINT;
    return (VulkanDescriptor){.number = MAX_BINDINGS * type + index,
                              .type = vulkan_descriptor_types[type],
                              .format = binding->view == VIEW_BUFFER ? VK_FORMAT_UNDEFINED : format,
                              .offset = binding->offset * sizeof(uint32_t),
                              .bytes = binding_bytes(plan, binding)};
}

static bool bind(VulkanJob *job, size_t step, uint32_t index, GError **error)
{
    const Step *planned = plan_step_at(job->base.plan, step);
    VulkanDescriptor descriptor = vulkan_descriptor(job->base.plan, planned, index);
    VkDescriptorBufferInfo range = {.buffer = job->arrays[planned->bindings[index].array].handle,
                                    .offset = descriptor.offset,
                                    .range = descriptor.bytes};

    VkBufferView *view = &job->steps[step].views[index];
    if (descriptor.format) {
        VkBufferViewCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
            .buffer = range.buffer,
            .format = descriptor.format,
            .offset = range.offset,
            .range = range.range,
        };
        if (!vulkan_check(job->device, vkCreateBufferView(job->device->handle, &info, NULL, view),
                          "creating a buffer view", error))
            return false;
    }
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = job->steps[step].set,
                                  .dstBinding = descriptor.number,
                                  .descriptorCount = 1,
                                  .descriptorType = descriptor.type,
                                  .pBufferInfo = &range,
                                  .pTexelBufferView = view};
    vkUpdateDescriptorSets(job->device->handle, 1, &write, 0, NULL);
    return true;
}

bool vulkan_sets_create(VulkanJob *job, const Caps *caps, GError **error)
{
    VulkanDevice *device = job->device;
    uint32_t steps = job->base.plan->steps->len;
    VkDescriptorPoolSize sizes[DESCRIPTOR_TYPES];
    for (size_t view = 0; view < DESCRIPTOR_TYPES; view++)
        sizes[view] = (VkDescriptorPoolSize){.type = vulkan_descriptor_types[view],
                                             .descriptorCount = steps * MAX_BINDINGS};
    VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = steps,
                                       .poolSizeCount = DESCRIPTOR_TYPES,
                                       .pPoolSizes = sizes};
    if (!vulkan_check(device,
                      vkCreateDescriptorPool(device->handle, &info, NULL, &job->descriptors),
                      "creating a descriptor pool", error))
        return false;

    VkDescriptorSetAllocateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = job->descriptors,
                                       .descriptorSetCount = 1,
                                       .pSetLayouts = &device->set_layout};
    bool made = true;
    for (size_t i = 0; made && i < steps; i++) {
        const Step *step = plan_step_at(job->base.plan, i);
        if (!step->shader)
            continue;
        made =
            step_fits(job->base.plan, step, caps, &limit_names, error) &&
            vulkan_check(device, vkAllocateDescriptorSets(device->handle, &set, &job->steps[i].set),
                         "allocating descriptors", error);
        for (uint32_t b = 0; made && b < MAX_BINDINGS && step->bindings[b].array; b++)
            made = bind(job, i, b, error);
    }
    return made;
}
