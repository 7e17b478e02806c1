// Preloaded into an exported Vulkan program, this drops its dispatches.
#include <vulkan/vulkan.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
void vkCmdDispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z)
{
    (void)commands, (void)x, (void)y, (void)z;
}
