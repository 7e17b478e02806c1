#include "backends/backend_table.h"

#include <glib.h>

#define ROW(id, name, api, runs_compute, opt_in, light, dark, marker, description)                 \
    {name, api, runs_compute, opt_in, light, dark, MARKER_##marker, description},
#define NAME(id, name, ...) name,
#define API_NAME(id, name, ...) #name,
#define NO_DRIVER(id, name, title, driver, packages)                                               \
    "no " driver " driver was found; install your GPU's, or Mesa's (Debian: " packages ")",
#define FEATURE_API(api, name) api,
#define FEATURE_NAME(api, name) name,

const Backend backend_table[] = {BACKEND_TABLE(ROW)};
const char *const backend_names[] = {BACKEND_TABLE(NAME) NULL};
const char *const api_names[] = {API_TABLE(API_NAME) NULL};
#ifdef __EMSCRIPTEN__
const char *const api_no_driver[API_COUNT] = {
    [API_GLES] = "this browser offers no WebGL 2 in a worker; update it, or turn on its graphics "
                 "acceleration",
    [API_WEBGPU] = "this browser offers no WebGPU here; that takes a recent browser, a GPU that it "
                   "supports, and a page from HTTPS or localhost",
};
#else
const char *const api_no_driver[] = {API_TABLE(NO_DRIVER)};
#endif
const char *const feature_names[] = {FEATURE_TABLE(FEATURE_NAME) NULL};
const char *const device_kind_names[] = {"discrete", "hardware", "integrated",
                                         "software", "cpu",      NULL};

bool backends_use_api(unsigned backends, ApiId api)
{
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        if (backends >> backend & 1 && backend_api(backend) == api)
            return true;
    return false;
}

ApiId feature_api(const char *name)
{
    static const ApiId apis[] = {FEATURE_TABLE(FEATURE_API)};
    for (size_t i = 0; i < G_N_ELEMENTS(apis); i++)
        if (g_str_equal(feature_names[i], name))
            return apis[i];
    g_error("%s is not in FEATURE_TABLE", name);
}
