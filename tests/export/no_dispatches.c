// Preloaded into an exported Vulkan program, this drops its dispatches.
#include <vulkan/vulkan.h>

void vkCmdDispatch(VkCommandBuffer commandBuffer, uint32_t groupCountX, uint32_t groupCountY,
                   uint32_t groupCountZ)
{
    (void)commandBuffer, (void)groupCountX, (void)groupCountY, (void)groupCountZ;
}
