#include "backends/gles/context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { MAX_EGL_DEVICES = 32 };

// Tried after the devices, since on some machines they answer with a software driver.
// 0 stands for the default display.
static const EGLenum platforms[] = {EGL_PLATFORM_SURFACELESS_MESA, EGL_PLATFORM_GBM_KHR, 0};

static bool has_word(const char *list, const char *name)
{
    g_auto(GStrv) names = g_strsplit(list ? list : "", " ", -1);
    return g_strv_contains((const char *const *)names, name);
}

bool gles_has_extension(const char *name)
{
    g_autofree char *prefixed = g_strconcat("GL_", name, NULL);
    return has_word((const char *)glGetString(GL_EXTENSIONS), prefixed);
}

GlesFunction gles_function(const char *name)
{
    return eglGetProcAddress(name);
}

// The worker turns drivers' caches off.
const char *gles_shader_suffix(void)
{
    return "";
}

static unsigned query_devices(EGLDeviceEXT *devices)
{
    EGLint count = 0;
    if (has_word(eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS), "EGL_EXT_platform_device")) {
        PFNEGLQUERYDEVICESEXTPROC query =
            (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
        if (!query || !query(MAX_EGL_DEVICES, devices, &count))
            count = 0;
    }
    return (unsigned)count;
}

// Displays are numbered: each EGL device, then each of `platforms`.
static EGLDisplay get_display(unsigned index, EGLDeviceEXT *device)
{
    EGLDeviceEXT devices[MAX_EGL_DEVICES];
    unsigned count = query_devices(devices);
    *device = index < count ? devices[index] : EGL_NO_DEVICE_EXT;
    if (index >= count + G_N_ELEMENTS(platforms))
        return EGL_NO_DISPLAY;

    EGLenum platform = index < count ? EGL_PLATFORM_DEVICE_EXT : platforms[index - count];
    if (!platform)
        return eglGetDisplay(EGL_DEFAULT_DISPLAY);
    // The extension's entry point, because many boards stop at EGL 1.4.
    PFNEGLGETPLATFORMDISPLAYEXTPROC get =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
    return get ? get(platform, *device, NULL) : EGL_NO_DISPLAY;
}

static void find_uuid(EGLDeviceEXT device, DeviceInfo *info)
{
    uint8_t uuid[16] = {0};
    bool answered = gles_has_extension("EXT_memory_object");
    if (answered) {
        ((PFNGLGETUNSIGNEDBYTEI_VEXTPROC)eglGetProcAddress("glGetUnsignedBytei_vEXT"))(
            GL_DEVICE_UUID_EXT, 0, uuid);
        // Mesa offers the extension at ES 3.1, but refuses this call before ES 3.2.
        answered = glGetError() == GL_NO_ERROR;
    }
    if (!answered && device) {
        PFNEGLQUERYDEVICESTRINGEXTPROC text =
            (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
        EGLint size = 0;
        if (has_word(text(device, EGL_EXTENSIONS), "EGL_EXT_device_persistent_id"))
            ((PFNEGLQUERYDEVICEBINARYEXTPROC)eglGetProcAddress("eglQueryDeviceBinaryEXT"))(
                device, EGL_DEVICE_UUID_EXT, sizeof uuid, uuid, &size);
    }
    if (memcmp(uuid, (uint8_t[16]){0}, sizeof uuid) != 0)
        device_set_uuid(info, uuid);
}

static void describe(EGLDeviceEXT device, DeviceInfo *info)
{
    g_strlcpy(info->name, (const char *)glGetString(GL_RENDERER), sizeof info->name);
    g_strlcpy(info->driver, (const char *)glGetString(GL_VERSION), sizeof info->driver);
    // GL has no query for this, and a layer such as zink hides what EGL would say.
    info->kind = device_kind_by_name(info->name);
    find_uuid(device, info);
}

// freedreno describes its shaders only with this flag, which it reads once, when it first loads.
// The flag changes no code that it makes.
static void ask_freedreno_for_statistics(void)
{
    const char *flags = g_getenv("FD_MESA_DEBUG");
    if (flags && strstr(flags, "shaderdb"))
        return;
    g_autofree char *more = g_strjoin(",", "shaderdb", flags, NULL);
    g_setenv("FD_MESA_DEBUG", more, true);
}

bool gles_context_open(GlesContext *context, unsigned display, bool debug, DeviceInfo *info,
                       GError **error)
{
    static const EGLint wanted[] = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT,
                                    EGL_NONE};
    const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION,
        3,
        EGL_CONTEXT_MINOR_VERSION,
        1,
        debug ? EGL_CONTEXT_FLAGS_KHR : EGL_NONE,
        EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR,
        EGL_NONE,
    };

    EGLDeviceEXT device = EGL_NO_DEVICE_EXT;
    EGLConfig config = NULL;
    EGLint configs = 0;
    ask_freedreno_for_statistics();
    *context = (GlesContext){.display = get_display(display, &device)};
    if (context->display && eglInitialize(context->display, NULL, NULL) &&
        eglBindAPI(EGL_OPENGL_ES_API) &&
        eglChooseConfig(context->display, wanted, &config, 1, &configs) && configs > 0)
        context->context = eglCreateContext(context->display, config, EGL_NO_CONTEXT, attributes);

    if (!context->context ||
        !eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->context)) {
        EGLint code = eglGetError();
        // EGL refuses a version that the device lacks with one of these codes.
        if (configs == 0 || code == EGL_BAD_MATCH || code == EGL_BAD_CONFIG ||
            code == EGL_BAD_ATTRIBUTE)
            backend_fail(error, BACKEND_ERROR_NO_DEVICE, "%s", api_no_driver[API_GLES]);
        else
            backend_fail(error, BACKEND_ERROR_API, "EGL could not make a context (error 0x%04X)",
                         (unsigned)code);
        return false;
    }
    *info = (DeviceInfo){.index = display};
    describe(device, info);
    return true;
}

void gles_context_close(GlesContext *context)
{
    if (context->context) {
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(context->display, context->context);
    }
    if (context->display)
        eglTerminate(context->display);
    *context = (GlesContext){0};
}

void gles_enumerate(GArray *devices)
{
    EGLDeviceEXT listed[MAX_EGL_DEVICES];
    unsigned count = query_devices(listed);
    bool found = false;
    bool found_hardware = false;
    DeviceInfo broken = {.kind = DEVICE_HARDWARE};
    for (unsigned display = 0; display < count + G_N_ELEMENTS(platforms); display++) {
        // A platform's own choice is one of the devices, unless EGL could not list it.
        bool platform = display >= count;
        if (platform && found_hardware)
            continue;
        GlesContext context;
        DeviceInfo info;
        g_autoptr(GError) error = NULL;
        bool opened = gles_context_open(&context, display, false, &info, &error);
        gles_context_close(&context);
        if (error && error->code == BACKEND_ERROR_API) {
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
