// Finds the adapter, and opens a device that has the adapter's limits.
#include "backends/webgpu/device.h"

#include "backends/browser/imports.h"

bool webgpu_check(Failure failure, const char *doing, GError **error)
{
    bool succeeded = !*failure;
    if (!succeeded)
        backend_fail(error, BACKEND_ERROR_API, "%s failed: %s", doing, g_strchomp(failure));
    g_free(failure);
    return succeeded;
}

// Browsers hide most of an adapter's name, and some hide all of it.
static bool find_adapter(DeviceInfo *info)
{
    if (!gpu_find_adapter())
        return false;
    g_autofree char *vendor = gpu_adapter_info("vendor");
    g_autofree char *architecture = gpu_adapter_info("architecture");
    g_autofree char *description = gpu_adapter_info("description");
    g_autofree char *is_fallback = gpu_adapter_info("isFallbackAdapter");
    g_autofree char *family = g_strstrip(g_strjoin(" ", vendor, architecture, NULL));
    const char *name = *description ? description : family;

    bool is_software = g_str_equal(is_fallback, "true") || g_str_equal(architecture, "warp");
    *info = (DeviceInfo){.kind = is_software ? DEVICE_SOFTWARE : device_kind_by_name(name)};
    g_strlcpy(info->name, *name ? name : "a GPU that the browser does not name", sizeof info->name);
    g_autofree char *browser = browser_name();
    g_snprintf(info->driver, sizeof info->driver, "WebGPU in %s", browser);
    return true;
}

void webgpu_enumerate(GArray *devices)
{
    DeviceInfo info;
    if (find_adapter(&info))
        g_array_append_val(devices, info);
}

// A device has only the limits that the spec promises, unless it asks for more.
static size_t require_limit(WebgpuDevice *device, const char *name, size_t promised)
{
    size_t value = device_limit(&device->base, name, gpu_adapter_limit(name), promised);
    gpu_require_limit(name, value);
    return value;
}

static void require_limits(WebgpuDevice *device)
{
    size_t invocations = require_limit(device, "maxComputeInvocationsPerWorkgroup", 256);
    size_t width = require_limit(device, "maxComputeWorkgroupSizeX", 256);
    size_t workgroups = require_limit(device, "maxComputeWorkgroupsPerDimension", 65535);
    size_t binding_size = require_limit(device, "maxStorageBufferBindingSize", 1 << 27);
    device->max_buffer_bytes = require_limit(device, "maxBufferSize", 1 << 28);
    device->caps = (Caps){
        .backend = BACKEND_WEBGPU,
        .software = device->base.info.kind == DEVICE_SOFTWARE,
        .max_invocations = (unsigned)MIN(invocations, width),
        .max_workgroups = (unsigned)workgroups,
        .max_binding_words = binding_size / sizeof(uint32_t),
        .subgroup_size = 1,
        .lacks_views = true,
        .lacks_precise = true,
        .threads = platform_cores(),
    };
}

bool webgpu_device_open(WebgpuDevice *device, GError **error)
{
    if (!find_adapter(&device->base.info))
        return backend_fail(error, BACKEND_ERROR_NO_DEVICE, "%s", api_no_driver[API_WEBGPU]);
    require_limits(device);
    return webgpu_check(gpu_open(), "opening the device", error);
}
