#include "backends/backend.h"

#include <time.h>

extern const Api gles_api, vulkan_api, cpu_api;

G_DEFINE_QUARK(gpgpu_backend_error, backend_error)

const char *const feature_names[] = {
    "EXT_color_buffer_float",
    "EXT_color_buffer_half_float",
    "EXT_float_blend",
    "EXT_disjoint_timer_query",
    "EXT_texture_buffer",
    "EXT_gpu_shader5",
    "subgroup_arithmetic",
    "mapped_memory",
    "timestamps",
    NULL,
};

ApiId feature_api(const char *name)
{
    return g_str_has_prefix(name, "EXT_") ? API_GLES : API_VULKAN;
}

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

size_t binding_words(const Plan *plan, const Binding *binding)
{
    size_t rest = plan_array_at(plan, binding->array)->words - binding->offset;
    return round_up(binding->words ? binding->words : rest, 4);
}

bool step_fits(const Plan *plan, const Step *step, const Caps *caps, const LimitNames *names,
               GError **error)
{
    if (step->extent > caps->max_workgroups) {
        g_set_error(error, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED,
                    "needs %zu workgroups, and %s is %u", step->extent, names->workgroups,
                    caps->max_workgroups);
        return false;
    }
    for (size_t i = 0; i < MAX_BINDINGS && step->bindings[i].array; i++) {
        const Binding *binding = &step->bindings[i];
        size_t words = binding_words(plan, binding);
        size_t most = caps_view_words(caps, binding->view);
        if (words > most) {
            g_set_error(error, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED,
                        "binds %zu bytes of %s at once, and %s allows %zu",
                        words * sizeof(uint32_t), binding->name,
                        binding->view == VIEW_BUFFER ? names->buffer_range : names->view_texels,
                        most * sizeof(uint32_t));
            return false;
        }
    }
    return true;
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
