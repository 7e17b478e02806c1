#include "backends/backend.h"

#include <time.h>

extern const Api gles_api, vulkan_api, cpu_api;

G_DEFINE_QUARK(gpgpu_backend_error, backend_error)

const char *const backend_names[] = {"fragment", "feedback", "scatter", "vulkan", "cpu", NULL};
const char *const device_kind_names[] = {"discrete", "hardware", "integrated",
                                         "software", "cpu",      NULL};
const char *const feature_names[] = {
    "EXT_color_buffer_float",
    "EXT_color_buffer_half_float",
    "EXT_float_blend",
    "EXT_disjoint_timer_query",
    "subgroup_arithmetic",
    "mapped_memory",
    "timestamps",
    NULL,
};

const Api *api_get(ApiId id)
{
    static const Api *const apis[API_COUNT] = {
#ifdef HAVE_GLES
        [API_GLES] = &gles_api,
#endif
#ifdef HAVE_VULKAN
        [API_VULKAN] = &vulkan_api,
#endif
        [API_CPU] = &cpu_api,
    };
    return apis[id];
}

const char *api_name(ApiId id)
{
    static const char *const names[API_COUNT] = {"gles", "vulkan", "cpu"};
    return names[id];
}

const char *api_remedy(ApiId id)
{
    if (!api_get(id))
        return id == API_GLES ? "this build leaves GLES out; configure it with -Dgles=true"
                              : "this build leaves Vulkan out; configure it with -Dvulkan=true";
    return id == API_GLES ? "no OpenGL ES 3.1 driver was found; install your GPU's, or Mesa's "
                            "(Debian: libegl-mesa0 and libgl1-mesa-dri)"
                          : "no Vulkan driver was found; install your GPU's, or Mesa's "
                            "(Debian: mesa-vulkan-drivers)";
}

ApiId backend_api(BackendId backend)
{
    if (backend == BACKEND_CPU)
        return API_CPU;
    return backend == BACKEND_VULKAN ? API_VULKAN : API_GLES;
}

void device_init(Device *device, const Api *api)
{
    device->api = api;
    device->capabilities = g_array_new(false, false, sizeof(Symbol));
}

void device_close(Device *device)
{
    if (!device)
        return;
    g_array_unref(device->capabilities);
    device->api->close(device);
}

void job_release(Job *job)
{
    if (job)
        job->device->api->release(job);
}

void device_record(Device *device, const char *capability, size_t value)
{
    Symbol entry = {capability, (uint32_t)MIN(value, UINT32_MAX)};
    g_array_append_val(device->capabilities, entry);
}

void device_set_uuid(DeviceInfo *info, const uint8_t uuid[16])
{
    for (size_t i = 0; i < 16; i++)
        g_snprintf(info->uuid + 2 * i, 3, "%02x", uuid[i]);
}

bool feature_allowed(const DeviceOptions *options, const char *name)
{
    g_assert(g_strv_contains(feature_names, name));
    return !options->disabled || !g_strv_contains(options->disabled, name);
}

const uint32_t *array_contents(const PlanArray *array, const uint32_t *const *inputs)
{
    return array->role == ARRAY_INPUT ? inputs[array->input] : array->table;
}

double clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}
