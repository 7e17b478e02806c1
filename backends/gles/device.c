// Opens a GLES device and finds out what it can do.
#include "backends/gles/internal.h"

extern const Api gles_api;

enum { PLATFORM_DISPLAYS = 3 };

static void gles_enumerate(GArray *devices)
{
    unsigned count = gles_display_count();
    bool found = false;
    bool found_hardware = false;
    DeviceInfo broken = {.kind = DEVICE_HARDWARE};
    for (unsigned display = 0; display < count; display++) {
        // A platform's own choice is one of the devices, unless EGL could not list it.
        bool platform = display + PLATFORM_DISPLAYS >= count;
        if (platform && found_hardware)
            continue;
        GlesContext context;
        DeviceInfo info;
        g_autoptr(GError) error = NULL;
        bool opened = gles_context_open(&context, display, false, &info, &error);
        gles_context_close(&context);
        if (g_error_matches(error, BACKEND_ERROR, BACKEND_ERROR_API)) {
            broken.index = display;
            g_snprintf(broken.name, sizeof broken.name, "EGL display %u", display);
            g_strlcpy(broken.driver, error->message, sizeof broken.driver);
        }
        if (!opened || (platform && found && info.kind == DEVICE_SOFTWARE))
            continue;
        g_array_append_val(devices, info);
        found = true;
        found_hardware |= info.kind != DEVICE_SOFTWARE;
    }
    // A driver that is there and does not work must not pass for one that is not installed.
    if (!found && *broken.name)
        g_array_append_val(devices, broken);
}

static void GL_APIENTRY keep_message(G_GNUC_UNUSED GLenum source, G_GNUC_UNUSED GLenum type,
                                     G_GNUC_UNUSED GLuint id, GLenum severity,
                                     G_GNUC_UNUSED GLsizei length, const GLchar *message,
                                     const void *data)
{
    GlesDevice *device = (GlesDevice *)data;
    if (severity != GL_DEBUG_SEVERITY_NOTIFICATION_KHR && !device->debug_message)
        device->debug_message = g_strdup(message);
}

bool gles_check(GlesDevice *device, const char *doing, GError **error)
{
    GLenum code = glGetError();
    g_autofree char *message = g_steal_pointer(&device->debug_message);
    if (code == GL_OUT_OF_MEMORY)
        g_set_error(error, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED,
                    "the device ran out of memory while %s (GL_OUT_OF_MEMORY)", doing);
    else if (message)
        g_set_error(error, BACKEND_ERROR, BACKEND_ERROR_API, "GL debug output while %s: %s", doing,
                    message);
    else if (code != GL_NO_ERROR)
        g_set_error(error, BACKEND_ERROR, BACKEND_ERROR_API, "GL error 0x%04X while %s", code,
                    doing);
    return code == GL_NO_ERROR && !message;
}

unsigned gles_use_limit(GlesDevice *device, const DeviceOptions *options, const char *name,
                        GLint64 reported, unsigned promised)
{
    unsigned used = (unsigned)MIN(reported, options->minimum_limits ? promised : UINT_MAX);
    device_record(&device->base, name, used);
    return used;
}

static unsigned read_limit(GlesDevice *device, const DeviceOptions *options, GLenum limit,
                           const char *name, unsigned promised)
{
    GLint value = 0;
    glGetIntegerv(limit, &value);
    return gles_use_limit(device, options, name, value, promised);
}
#define LIMIT(name, promised) read_limit(device, options, GL_##name, #name, promised)

static bool read_feature(GlesDevice *device, const DeviceOptions *options, const char *name)
{
    bool present = gles_has_extension(name) && feature_allowed(options, name);
    device_record(&device->base, name, present);
    return present;
}

static unsigned floor_power_of_two(unsigned value)
{
    return 1U << (g_bit_storage(value) - 1);
}

static void read_capabilities(GlesDevice *device, const DeviceOptions *options)
{
    unsigned texture = LIMIT(MAX_TEXTURE_SIZE, 2048);
    unsigned target = LIMIT(MAX_RENDERBUFFER_SIZE, 2048);
    device->max_texture_side = floor_power_of_two(MIN(texture, target));
    device->max_layers = LIMIT(MAX_ARRAY_TEXTURE_LAYERS, 256);
    device->max_draw_buffers = floor_power_of_two(LIMIT(MAX_DRAW_BUFFERS, 4));
    device->max_attributes = LIMIT(MAX_VERTEX_ATTRIBS, 16);
    unsigned captured = LIMIT(MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS, 64);
    unsigned varying = 4 * LIMIT(MAX_VARYING_VECTORS, 15);
    device->max_feedback_words = floor_power_of_two(MIN(captured, varying));

    bool float_targets = read_feature(device, options, "EXT_color_buffer_float");
    bool half_targets = read_feature(device, options, "EXT_color_buffer_half_float");
    device->blends_float32 = read_feature(device, options, "EXT_float_blend") && float_targets;
    device->renders_float32 = float_targets;
    device->blends_float16 = float_targets || half_targets;

    if (read_feature(device, options, "EXT_disjoint_timer_query")) {
        GLint bits = 0;
        ((PFNGLGETQUERYIVEXTPROC)eglGetProcAddress("glGetQueryivEXT"))(
            GL_TIME_ELAPSED_EXT, GL_QUERY_COUNTER_BITS_EXT, &bits);
        device->get_query =
            (PFNGLGETQUERYOBJECTUI64VEXTPROC)eglGetProcAddress("glGetQueryObjectui64vEXT");
        device->base.has_timer = bits > 0;
        glGenQueries(1, &device->timer);
    }
}

static Caps gles_caps(const Device *base, BackendId backend)
{
    const GlesDevice *device = (const GlesDevice *)base;
    if (backend == BACKEND_GLES_COMPUTE)
        return device->compute.caps;
    return (Caps){
        .backend = backend,
        .software = base->info.kind == DEVICE_SOFTWARE,
        .max_group = backend == BACKEND_FEEDBACK ? MIN(device->max_feedback_words, 64)
                                                 : 4 * MIN(device->max_draw_buffers, 8),
        .max_texture_side = device->max_texture_side,
        .renders_float32 = device->renders_float32,
        .blends_float32 = device->blends_float32,
        .blends_float16 = device->blends_float16,
        .threads = g_get_num_processors(),
    };
}

static void set_fixed_state(GlesDevice *device)
{
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glDisable(GL_DITHER);
    glBlendFunc(GL_ONE, GL_ONE);

    GLuint pixel = 0;
    glGenRenderbuffers(1, &pixel);
    glBindRenderbuffer(GL_RENDERBUFFER, pixel);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
    glGenFramebuffers(1, &device->no_target);
    glBindFramebuffer(GL_FRAMEBUFFER, device->no_target);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixel);
}

static Device *gles_open(const DeviceOptions *options, GError **error)
{
    double start = clock_ms();
    GlesDevice *device = g_new0(GlesDevice, 1);
    g_autoptr(Device) base = &device->base;
    device_init(base, &gles_api);
    device->programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, gles_program_free);
    if (!gles_context_open(&device->context, options->index, options->validate, &base->info, error))
        return NULL;
    if (options->validate) {
        if (!gles_has_extension("KHR_debug")) {
            g_set_error_literal(error, BACKEND_ERROR, BACKEND_ERROR_API,
                                "--validate needs KHR_debug, which this GLES driver lacks");
            return NULL;
        }
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS_KHR);
        ((PFNGLDEBUGMESSAGECALLBACKKHRPROC)eglGetProcAddress("glDebugMessageCallbackKHR"))(
            keep_message, device);
    }
    read_capabilities(device, options);
    gles_compute_read_capabilities(device, options);
    set_fixed_state(device);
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
    g_free(device->debug_message);
    g_free(device);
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
