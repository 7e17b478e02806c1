// A WebGL 2 context. It lasts as long as its worker.
#include "backends/gles/context.h"

#include "backends/browser/imports.h"

// In web/runtime/webgl_library.js.
bool webgl_open(void);
bool webgl_is_slow(void); // the browser says that it has no GPU to draw with
char *webgl_renderer(void);
bool webgl_enable(const char *extension);

bool gles_has_extension(const char *name)
{
    return webgl_enable(name);
}

// So there is no timer. Chromium's gave a tenth of the time of a draw.
GlesFunction gles_function(G_GNUC_UNUSED const char *name)
{
    return NULL;
}

const char *gles_shader_suffix(void)
{
    static char comment[32];
    if (!*comment)
        g_snprintf(comment, sizeof comment, "\n// %08x\n", g_random_int());
    return comment;
}

bool gles_context_open(G_GNUC_UNUSED GlesContext *context, unsigned display,
                       G_GNUC_UNUSED bool debug, DeviceInfo *info, GError **error)
{
    if (!webgl_open())
        return backend_fail(error, BACKEND_ERROR_NO_DEVICE, "%s", api_no_driver[API_GLES]);
    g_autofree char *renderer = webgl_renderer();
    g_autofree char *browser = browser_name();
    // Firefox names one GPU of a family, Safari only the maker, and some settings nothing.
    bool is_masked =
        g_regex_match_simple(", or similar$|^(Apple GPU|WebKit WebGL|Mozilla)$", renderer, 0, 0);
    *info = (DeviceInfo){.index = display,
                         .kind = webgl_is_slow() ? DEVICE_SOFTWARE : device_kind_by_name(renderer)};
    g_strlcpy(info->name, renderer, sizeof info->name);
    g_snprintf(info->driver, sizeof info->driver, "WebGL 2 in %s%s", browser,
               is_masked ? ", which masks the GPU's name" : "");
    return true;
}

void gles_context_close(G_GNUC_UNUSED GlesContext *context)
{
}

void gles_enumerate(GArray *devices)
{
    DeviceInfo info;
    if (gles_context_open(NULL, 0, false, &info, NULL))
        g_array_append_val(devices, info);
}
