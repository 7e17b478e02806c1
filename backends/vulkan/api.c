// The function table of the Vulkan backend.
#include "backends/vulkan/arrays.h"
#include "backends/vulkan/dispatch.h"
#include "backends/vulkan/prepare.h"
#include "backends/vulkan/transfer.h"

extern const Api vulkan_api;

static Device *vulkan_open(const DeviceOptions *options, GError **error)
{
    double start = clock_ms();
    VulkanDevice *device = g_new0(VulkanDevice, 1);
    g_autoptr(Device) base = &device->base;
    device_init(base, &vulkan_api);
    if (!vulkan_device_open(device, options, error) || !vulkan_compiler_open(device, error) ||
        (device->staged && !vulkan_staging_create(device, error)))
        return NULL;
    base->context_ms = clock_ms() - start;
    return g_steal_pointer(&base);
}

static void vulkan_close(Device *base)
{
    VulkanDevice *device = (VulkanDevice *)base;
    if (device->handle) {
        vkDeviceWaitIdle(device->handle);
        vulkan_compiler_close(device);
        vulkan_buffer_destroy(device, &device->upload);
        vulkan_buffer_destroy(device, &device->download);
        vkDestroyQueryPool(device->handle, device->timestamps, NULL);
        vkDestroyCommandPool(device->handle, device->commands, NULL);
        vkDestroyDevice(device->handle, NULL);
    }
    vulkan_instance_close(&device->instance);
    g_free(device);
}

static Caps vulkan_caps(const Device *device, G_GNUC_UNUSED BackendId backend)
{
    return ((const VulkanDevice *)device)->caps;
}

const Api vulkan_api = {
    .enumerate = vulkan_enumerate,
    .open = vulkan_open,
    .close = vulkan_close,
    .caps = vulkan_caps,
    .prepare = vulkan_prepare,
    .release = vulkan_release,
    .upload = vulkan_upload,
    .poison = vulkan_poison,
    .dispatch = vulkan_dispatch,
    .readback = vulkan_readback,
    .shader_errors = vulkan_shader_errors,
    .shader_files = vulkan_shader_files,
};
