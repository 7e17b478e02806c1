// The function table that all GLES backends share, and the list of their techniques.
#include "backends/gles/dispatch.h"
#include "backends/gles/prepare.h"
#include "backends/gles/readback.h"
#include "backends/gles/transfer.h"

extern const Api gles_api;

#define DECLARE(id, ...) extern const GlesTechnique id##_technique;
#define IF_ON_GLES(id, name, api, ...) (api) == API_GLES ? &id##_technique : NULL,
BACKEND_TABLE(DECLARE)
static const GlesTechnique *const techniques[] = {BACKEND_TABLE(IF_ON_GLES)};

static Device *gles_open(const DeviceOptions *options, GError **error)
{
    double start = clock_ms();
    GlesDevice *device = g_new0(GlesDevice, 1);
    g_autoptr(Device) base = &device->base;
    device_init(base, &gles_api);
    device->programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, gles_program_free);
    device->techniques = techniques;
    if (!gles_device_open(device, options, error))
        return NULL;
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        if (techniques[backend] && techniques[backend]->open)
            device->technique_data[backend] = techniques[backend]->open(device, options);
    if (!gles_check(device, "opening the device", error))
        return NULL;
    base->context_ms = clock_ms() - start;
    return g_steal_pointer(&base);
}

static void gles_close(Device *base)
{
    GlesDevice *device = (GlesDevice *)base;
    g_hash_table_unref(device->programs);
    gles_context_close(&device->context);
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        g_free(device->technique_data[backend]);
    g_free(device->debug_message);
    g_free(device);
}

static Caps gles_caps(const Device *device, BackendId backend)
{
    Caps caps = techniques[backend]->caps((const GlesDevice *)device);
    caps.backend = backend;
    return caps;
}

const Api gles_api = {
    .enumerate = gles_enumerate,
    .open = gles_open,
    .close = gles_close,
    .caps = gles_caps,
    .prepare = gles_prepare,
    .release = gles_release,
    .upload = gles_upload,
    .poison = gles_poison,
    .dispatch = gles_dispatch,
    .readback = gles_readback,
    .shader_files = gles_shader_files,
};
