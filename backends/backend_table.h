// The backends and their APIs: all that the rest of the program needs to know to name, select, rank
// and draw them.
#pragma once

#include <stdbool.h>

// Each API has the folder `name`, which defines `const Api name_api`. The cpu comes last.
// clang-format off
#define API_TABLE(ROW)                                                                             \
    /*  id      name    title     driver           Debian's packages of Mesa's driver */           \
    ROW(GLES,   gles,   "GLES",   "OpenGL ES 3.1", "libegl-mesa0 and libgl1-mesa-dri")             \
    ROW(VULKAN, vulkan, "Vulkan", "Vulkan",        "mesa-vulkan-drivers")                          \
    ROW(WEBGPU, webgpu, "WebGPU", "WebGPU",        "")                                             \
    ROW(CPU,    cpu,    "CPU",    "",              "")

// What --disable can hide.
#define FEATURE_TABLE(ROW)                                                                         \
    ROW(API_GLES,   "EXT_color_buffer_float")                                                      \
    ROW(API_GLES,   "EXT_color_buffer_half_float")                                                 \
    ROW(API_GLES,   "EXT_float_blend")                                                             \
    ROW(API_GLES,   "EXT_disjoint_timer_query")                                                    \
    ROW(API_GLES,   "EXT_texture_buffer")                                                          \
    ROW(API_GLES,   "EXT_gpu_shader5")                                                             \
    ROW(API_VULKAN, "subgroup_arithmetic")                                                         \
    ROW(API_VULKAN, "mapped_memory")                                                               \
    ROW(API_VULKAN, "timestamps")
// clang-format on

#define API_ID(id, ...) API_##id,
typedef enum { API_TABLE(API_ID) API_COUNT } ApiId;
enum { GPU_API_COUNT = API_CPU };

typedef enum {
    MARKER_TRIANGLE,
    MARKER_SQUARE,
    MARKER_DIAMOND,
    MARKER_CIRCLE,
    MARKER_CROSS,
    MARKER_WEDGE,
    MARKER_RING,
} Marker;

// In the order in which lists and reports show them. The colours, for light and for dark pages,
// are Okabe and Ito's, which colour-blind readers can tell apart. A backend on GLES has a folder
// under gles/, which defines `const GlesTechnique id_technique`.
// clang-format off
#define BACKEND_TABLE(ROW)                                                                         \
    /*  id            name            API         compute opt-in light      dark       marker */   \
    ROW(FRAGMENT,     "fragment",     API_GLES,   false,  false, "#e69f00", "#e69f00", TRIANGLE,   \
        "a fragment shader draws each result into a texture")                                      \
    ROW(FEEDBACK,     "feedback",     API_GLES,   false,  false, "#009e73", "#009e73", SQUARE,     \
        "a vertex shader writes each result to a buffer, by transform feedback")                   \
    ROW(SCATTER,      "scatter",      API_GLES,   false,  false, "#cc79a7", "#cc79a7", DIAMOND,    \
        "points are drawn where the results belong, and added up by blending")                     \
    ROW(VULKAN,       "vulkan",       API_VULKAN, true,   false, "#0072b2", "#56b4e9", CIRCLE,     \
        "compute shaders, through Vulkan")                                                         \
    ROW(GLES_COMPUTE, "gles-compute", API_GLES,   true,   true,  "#d55e00", "#d55e00", CROSS,      \
        "compute shaders, through OpenGL ES 3.1")                                                  \
    ROW(WEBGPU,       "webgpu",       API_WEBGPU, true,   false, "#56b4e9", "#f0e442", RING,       \
        "compute shaders, through WebGPU")                                                         \
    ROW(CPU,          "cpu",          API_CPU,    false,  false, "#3d4451", "#c9cfda", WEDGE,      \
        "vectorised C on the processor, for comparison")
// clang-format on

#define BACKEND_ID(id, ...) BACKEND_##id,
typedef enum { BACKEND_TABLE(BACKEND_ID) BACKEND_COUNT } BackendId;

typedef struct {
    const char *name;
    ApiId api;
    bool runs_compute; // compute steps, and not gathers and scatters
    bool opt_in;       // runs only if it is named, or in a few checks
    const char *light_colour, *dark_colour;
    Marker marker;
    const char *description; // of its technique, for the first screen of a report
} Backend;

extern const Backend backend_table[BACKEND_COUNT];

// Sets of backends have a bit for each.
#define BACKEND_COMPUTE_BIT(id, name, api, runs_compute, ...) | (runs_compute) << BACKEND_##id
enum {
    ON_COMPUTE = 0 BACKEND_TABLE(BACKEND_COMPUTE_BIT),
    ON_CPU = 1 << BACKEND_CPU,
    ON_GPU = ((1 << BACKEND_COUNT) - 1) & ~ON_CPU,
    ON_NATIVE_ONLY = 1 << BACKEND_VULKAN | 1 << BACKEND_GLES_COMPUTE,
    ON_BROWSER_ONLY = 1 << BACKEND_WEBGPU,
};

// Whether this program is the one that runs in a browser. A record may come from either.
#ifdef __EMSCRIPTEN__
enum { IN_BROWSER = true };
#else
enum { IN_BROWSER = false };
#endif

// The backends that there can be in a browser, or else outside one.
static inline unsigned platform_backends(bool in_browser)
{
    return (unsigned)((ON_GPU | ON_CPU) & ~(in_browser ? ON_NATIVE_ONLY : ON_BROWSER_ONLY));
}

// The API that compute shaders usually run on there. The other GPU API of each is GLES.
static inline ApiId platform_compute_api(bool in_browser)
{
    return in_browser ? API_WEBGPU : API_VULKAN;
}

typedef enum {
    DEVICE_DISCRETE,
    DEVICE_HARDWARE, // discrete or integrated: GLES does not say
    DEVICE_INTEGRATED,
    DEVICE_SOFTWARE,
    DEVICE_CPU,
    DEVICE_KIND_COUNT,
} DeviceKind;

// Each ends in NULL.
extern const char *const backend_names[BACKEND_COUNT + 1];
extern const char *const api_names[API_COUNT + 1];
extern const char *const feature_names[];
extern const char *const device_kind_names[DEVICE_KIND_COUNT + 1];

// What to install when an API finds no device.
extern const char *const api_no_driver[API_COUNT];

// Whether any of the set is on that API.
bool backends_use_api(unsigned backends, ApiId api);

// Whose feature it is, of those in feature_names.
ApiId feature_api(const char *name);

static inline ApiId backend_api(BackendId backend)
{
    return backend_table[backend].api;
}
