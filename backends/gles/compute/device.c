// What a GLES device's compute shaders can do.
#include "backends/gles/compute/compute.h"
#include "backends/glsl/intern.h"

// GLES does not tell a subgroup's size. This is the vector that llvmpipe runs on most hosts.
enum { SOFTWARE_LANES = 8 };

static unsigned limit(GLenum name)
{
    GLint64 value = 0;
    glGetInteger64v(name, &value);
    return (unsigned)MIN(value, UINT_MAX);
}

static unsigned limit_along_x(GLenum name)
{
    GLint value = 0;
    glGetIntegeri_v(name, 0, &value);
    return (unsigned)value;
}

// `name` is an EXT extension that has an OES twin and is part of GLES 3.2. Returns the suffix of
// the form that the device has: empty for the core one, and NULL for none.
static const char *find_feature(GlesDevice *device, const char *name, GString *directives)
{
    static const char *const vendors[] = {"EXT", "OES"};
    const char *suffix = NULL;
    bool allowed = feature_allowed(&device->base, name);
    for (size_t i = 0; allowed && !suffix && i < G_N_ELEMENTS(vendors); i++) {
        g_autofree char *extension = g_strconcat(vendors[i], name + strlen("EXT"), NULL);
        if (gles_has_extension(extension)) {
            g_string_append_printf(directives, "#extension GL_%s : require\n", extension);
            suffix = vendors[i];
        }
    }
    if (allowed && !suffix && limit(GL_MINOR_VERSION) >= 2)
        suffix = "";
    device_record(&device->base, name, suffix != NULL);
    return suffix;
}

static void read_features(GlesDevice *device, GlesCompute *compute)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const char *views = find_feature(device, "EXT_texture_buffer", text);
    const char *precise = find_feature(device, "EXT_gpu_shader5", text);
    compute->caps.lacks_views = !views;
    compute->caps.lacks_precise = !precise;
    if (views) {
        g_autofree char *function = g_strconcat("glTexBufferRange", views, NULL);
        compute->view_range = (PFNGLTEXBUFFERRANGEEXTPROC)gles_function(function);
    }

    bool needs_core = (views && !*views) || (precise && !*precise);
    g_string_prepend(text, needs_core ? "#version 320 es\n" : "#version 310 es\n");
    g_string_append_printf(text, "#define TEXEL_BUFFERS %d\n", views != NULL);
    compute->preamble = intern(text->str);
}

#define LIMIT(name, value, promised) (unsigned)device_limit(&device->base, name, value, promised)

void *gles_compute_open(GlesDevice *device)
{
    enum { PROMISED_TEXELS = 65536 };
    GlesCompute *compute = g_new0(GlesCompute, 1);
    Caps *caps = &compute->caps;
    caps->software = device->base.info.kind == DEVICE_SOFTWARE;
    caps->threads = g_get_num_processors();
    caps->subgroup_size = caps->software ? SOFTWARE_LANES : 1;
    read_features(device, compute);

    unsigned invocations = limit(GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS);
    unsigned width = limit_along_x(GL_MAX_COMPUTE_WORK_GROUP_SIZE);
    caps->max_invocations =
        LIMIT("MAX_COMPUTE_WORK_GROUP_INVOCATIONS", MIN(invocations, width), 128);
    caps->max_workgroups = LIMIT("MAX_COMPUTE_WORK_GROUP_COUNT",
                                 limit_along_x(GL_MAX_COMPUTE_WORK_GROUP_COUNT), 65535);
    caps->max_binding_words =
        LIMIT("MAX_SHADER_STORAGE_BLOCK_SIZE", limit(GL_MAX_SHADER_STORAGE_BLOCK_SIZE), 1 << 27) /
        sizeof(uint32_t);
    if (!caps->lacks_views)
        caps->max_view_texels = LIMIT("MAX_TEXTURE_BUFFER_SIZE",
                                      limit(GL_MAX_TEXTURE_BUFFER_SIZE_EXT), PROMISED_TEXELS);
    return compute;
}
