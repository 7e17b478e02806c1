// Shared by the files of the GLES backends.
#pragma once

#include "backends/backend.h"

#include <EGL/egl.h>
#include <GLES3/gl31.h>
// After the core header, whose types it needs.
#include <GLES2/gl2ext.h>

// context.c

typedef struct {
    EGLDisplay display;
    EGLContext context;
} GlesContext;

// The displays that may have a driver: each EGL device, then the platforms that pick their own.
unsigned gles_display_count(void);
bool gles_context_open(GlesContext *context, unsigned display, bool debug, DeviceInfo *info,
                       GError **error);
void gles_context_close(GlesContext *context);
bool gles_has_extension(const char *name);

// device.c

typedef struct {
    Caps caps;
    const char *preamble; // the version and the extensions, for each shader; interned
    PFNGLTEXBUFFERRANGEEXTPROC view_range;
} GlesCompute;

typedef struct {
    Device base;
    GlesContext context;
    unsigned max_texture_side, max_layers, max_draw_buffers, max_feedback_words, max_attributes;
    unsigned max_draw_vertices[BACKEND_COUNT]; // 0 until that technique has measured it
    bool renders_float32, blends_float32, blends_float16;
    GlesCompute compute;
    PFNGLGETQUERYOBJECTUI64VEXTPROC get_query;
    GLuint timer;
    GLuint no_target;     // a complete framebuffer for passes that rasterise nothing
    GHashTable *programs; // GlesProgram by layout and source
    char *debug_message;  // the first since the last check
} GlesDevice;

// Records a limit that the device reported, and returns as much of it as may be used.
unsigned gles_use_limit(GlesDevice *device, const DeviceOptions *options, const char *name,
                        GLint64 reported, unsigned promised);
// Fails if GL or its debug output reported anything since the last call.
bool gles_check(GlesDevice *device, const char *doing, GError **error);

// arrays.c

// Texel t of an array is in plane t % planes at place t / planes. Places run along rows, and
// rows fill pages. Each plane of each page is one layer of an array texture.
typedef struct {
    const PlanArray *spec;
    unsigned channels, planes;
    unsigned row_bits, page_bits; // log2 of the places in a row and of the rows in a page
    size_t places, pages;
    GLsizei width, height; // of the texture, which may have room to spare
    GLenum kind;           // GL_TEXTURE_2D if there is one layer, else GL_TEXTURE_2D_ARRAY
    bool fetched;
    size_t widest_stream;
    size_t buffer_words; // 0 if the array needs no buffer
    GLuint texture, buffer;
    GLuint field_buffers[MAX_FIELDS]; // for separate capture; the first is `buffer`
    GLuint *framebuffers;             // one a page
    bool texture_stale;               // feedback has written the buffer since the last copy
} GlesArray;

typedef struct GlesProgram GlesProgram;

typedef struct {
    Job base;
    GlesDevice *device;
    BackendId backend;
    bool software;
    GlesArray *arrays;      // by ArrayId
    GlesProgram **programs; // by step
    GLuint pack_buffer;
    uint32_t *read_back; // where STEP_READBACK puts its array
    size_t unflushed_work, unflushed_points;
    GLuint zeros;  // gles-compute: what clears copy from
    GLuint *views; // gles-compute: MAX_BINDINGS buffer textures a step, or 0
} GlesJob;

bool gles_arrays_create(GlesJob *job, const Caps *caps, GError **error);
void gles_arrays_destroy(GlesJob *job);
GLuint gles_buffer_create(size_t words, const uint32_t *contents, GLenum usage);
// How many vertex attributes carry this binding of the step; 0 if the shader fetches it.
unsigned gles_attribute_count(const GlesJob *job, const Step *step, size_t binding);

static inline size_t gles_row_places(const GlesArray *array)
{
    return (size_t)1 << array->row_bits;
}

static inline size_t gles_page_places(const GlesArray *array)
{
    return gles_row_places(array) << array->page_bits;
}

// transfer.c

typedef struct {
    GLenum format, type;
} GlesPixels;

// How GL names an array's texels in host memory.
GlesPixels gles_pixels(const GlesArray *array, unsigned channels);
bool gles_upload(Job *base, const uint32_t *const *inputs, GError **error);
bool gles_poison(Job *base, ArrayId id, uint32_t word, GError **error);
void gles_fill(const GlesArray *array, uint32_t word);
void gles_refresh_texture(GlesArray *array);

// readback.c

bool gles_readback(Job *base, uint32_t *output, GError **error);
void gles_read(const GlesJob *job, const GlesArray *array, uint32_t *output, size_t words);
// Waits for the fence, and deletes it.
void gles_wait(GLsync fence);

// programs.c

struct GlesProgram {
    GLuint name;
    char *vertex, *fragment, *compute;
    GLint constants[MAX_SYMBOLS], shapes[MAX_BINDINGS], steps[MAX_BINDINGS];
    GLint first, target, pixel;
    double compile_ms;
    bool has_run;
};

// Owned by the device.
GlesProgram *gles_program(GlesJob *job, const Step *step, GError **error);
// Makes it current, with the step's constants.
void gles_program_use(const GlesProgram *program, const Step *step);
void gles_program_free(void *data);

// passes.c

// Issues the first `extent` invocations of a step.
void gles_issue(GlesJob *job, size_t step_index, size_t extent);

// Copies the start of one buffer to an offset in another.
void gles_copy_bytes(GLuint source, GLuint target, size_t offset, size_t bytes);
// Ends the submission if it has enough work, and then counts this much more.
void gles_account(GlesJob *job, size_t work, size_t points);

// compute_device.c

void gles_compute_read_capabilities(GlesDevice *device, const DeviceOptions *options);

// compute_arrays.c

enum { ZERO_BYTES = 1 << 20 };

static inline GLenum gles_view_format(View view)
{
    return view == VIEW_WORD_IMAGE ? GL_R32UI : GL_RGBA32UI;
}

bool gles_compute_arrays_create(GlesJob *job, const Caps *caps, GError **error);
void gles_compute_arrays_destroy(GlesJob *job);

// compute_passes.c

void gles_compute_dispatch(GlesJob *job, size_t step_index, size_t extent);
void gles_compute_clear(const GlesJob *job, const GlesArray *array);

// job.c

Job *gles_prepare(Device *base, const Caps *caps, Plan *plan, GError **error);
void gles_release(Job *base);
bool gles_dispatch(Job *base, Dispatch *dispatch, GError **error);
void gles_shader_files(Job *base, size_t step, GHashTable *files);
