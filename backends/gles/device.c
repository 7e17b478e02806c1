#include "backends/gles/device.h"

static unsigned read_limit(GlesDevice *device, GLenum limit, const char *name, unsigned promised)
{
    GLint value = 0;
    glGetIntegerv(limit, &value);
    return (unsigned)device_limit(&device->base, name, (unsigned)value, promised);
}
#define LIMIT(name, promised) read_limit(device, GL_##name, #name, promised)

static bool read_feature(GlesDevice *device, const char *name)
{
    return device_feature(&device->base, name, gles_has_extension(name));
}

static unsigned read_point_size(GlesDevice *device)
{
    GLfloat range[2] = {0};
    glGetFloatv(GL_ALIASED_POINT_SIZE_RANGE, range);
    return (unsigned)device_limit(&device->base, "ALIASED_POINT_SIZE_RANGE", (size_t)range[1], 1);
}

static unsigned floor_power_of_two(unsigned value)
{
    return 1U << (g_bit_storage(value) - 1);
}

static void read_capabilities(GlesDevice *device)
{
    unsigned texture = LIMIT(MAX_TEXTURE_SIZE, 2048);
    unsigned target = LIMIT(MAX_RENDERBUFFER_SIZE, 2048);
    device->max_layers = LIMIT(MAX_ARRAY_TEXTURE_LAYERS, 256);
    device->max_draw_buffers = floor_power_of_two(LIMIT(MAX_DRAW_BUFFERS, 4));
    device->max_attributes = LIMIT(MAX_VERTEX_ATTRIBS, 16);
    unsigned captured = LIMIT(MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS, 64);
    unsigned varying = 4 * LIMIT(MAX_VARYING_VECTORS, 15);
    device->max_feedback_words = floor_power_of_two(MIN(captured, varying));

    bool float_targets = read_feature(device, "EXT_color_buffer_float");
    bool half_targets = read_feature(device, "EXT_color_buffer_half_float");
    bool float_blend = read_feature(device, "EXT_float_blend");
    device->caps = (Caps){
        .software = device->base.info.kind == DEVICE_SOFTWARE,
        .max_texture_side = floor_power_of_two(MIN(texture, target)),
        .max_point_size = read_point_size(device),
        .renders_float32 = float_targets,
        .blends_float32 = float_targets && float_blend,
        .blends_float16 = float_targets || half_targets,
        .threads = platform_cores(),
    };
}

// The timer is optional, so a driver that refuses the query only goes without it.
static void open_timer(GlesDevice *device)
{
    if (!read_feature(device, "EXT_disjoint_timer_query"))
        return;
    PFNGLGETQUERYIVEXTPROC describe = (PFNGLGETQUERYIVEXTPROC)gles_function("glGetQueryivEXT");
    device->get_query = (PFNGLGETQUERYOBJECTUI64VEXTPROC)gles_function("glGetQueryObjectui64vEXT");
    if (!describe || !device->get_query)
        return;
    GLint bits = 0;
    describe(GL_TIME_ELAPSED_EXT, GL_QUERY_COUNTER_BITS_EXT, &bits);
    glGenQueries(1, &device->timer);
    device->base.has_timer = gles_check(device, "opening the timer", NULL) && bits > 0;
}

// NVIDIA moves a buffer that is mapped to host memory, for good. v3d and panfrost have only one
// memory, and copy buffers with the CPU, so there staging would read every word twice.
static bool stages_reads(const GlesDevice *device)
{
    return device->base.options.minimum_limits ||
           (!device->caps.software &&
            !g_regex_match_simple("^V3D|Panfrost", device->base.info.name, 0, 0));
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

bool gles_device_open(GlesDevice *device, GError **error)
{
    const DeviceOptions *options = &device->base.options;
    if (!gles_context_open(&device->context, options->index, options->validate, &device->base.info,
                           error) ||
        !gles_debug_open(device, error))
        return false;
    open_timer(device); // first, since it discards errors
    read_capabilities(device);
    device->stages_reads = stages_reads(device);
    set_fixed_state(device);
    return true;
}

Caps gles_render_caps(const GlesDevice *device)
{
    Caps caps = device->caps;
    caps.max_group = 4 * MIN(device->max_draw_buffers, MAX_PLANES);
    return caps;
}
