#include "backends/gles/arrays.h"

#include "backends/gles/recorded.h"

GlesPixelFormat gles_pixel_format(const GlesArray *array, unsigned channels)
{
    if (array->spec->format == FORMAT_WORD)
        return (GlesPixelFormat){channels == 1 ? GL_RED_INTEGER : GL_RGBA_INTEGER, GL_UNSIGNED_INT};
    return (GlesPixelFormat){GL_RGBA,
                             array->spec->format == FORMAT_BYTES ? GL_UNSIGNED_BYTE : GL_FLOAT};
}

GLuint gles_buffer_create(size_t words, const uint32_t *contents, GLenum usage)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)(words * sizeof *contents), contents, usage);
    glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
    return buffer;
}

// d3d12 and NVIDIA keep dynamic buffers in host memory. Software has no other kind.
void gles_array_create_buffers(GlesArray *array, const GlesDevice *device)
{
    bool scratch = array->spec->role == ARRAY_SCRATCH;
    GLenum usage = scratch ? GL_STATIC_COPY : GL_STATIC_DRAW;
    if (device->caps.software)
        usage = scratch ? GL_DYNAMIC_COPY : GL_DYNAMIC_DRAW;
    array->buffer_words = div_up(array->buffer_words, gles_buffer_count(array));
    for (unsigned i = 0; array->buffer_words && i < gles_buffer_count(array); i++)
        array->buffers[i] = gles_buffer_create(array->buffer_words, NULL, usage);
}

void gles_array_create_texture(GlesArray *array)
{
    static const GLenum formats[][2] = {
        [FORMAT_WORD] = {GL_R32UI, GL_RGBA32UI},
        [FORMAT_FLOAT32] = {GL_R32F, GL_RGBA32F},
        [FORMAT_FLOAT16] = {GL_R16F, GL_RGBA16F},
        [FORMAT_UNORM8] = {GL_R8, GL_RGBA8},
        [FORMAT_BYTES] = {GL_RGBA8},
    };
    GLenum format = formats[array->spec->format][array->channels == 4];

    glGenTextures(1, &array->texture);
    glBindTexture(array->kind, array->texture);
    if (array->kind == GL_TEXTURE_2D)
        glTexStorage2D(array->kind, 1, format, array->width, array->height);
    else
        glTexStorage3D(array->kind, 1, format, array->width, array->height,
                       (GLsizei)(array->pages * array->planes));
    // With the default filters the texture is incomplete, even for texelFetch.
    glTexParameteri(array->kind, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(array->kind, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(array->kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(array->kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

bool gles_array_create_framebuffers(GlesArray *array, GError **error)
{
    array->framebuffers = g_new0(GLuint, array->pages);
    glGenFramebuffers((GLsizei)array->pages, array->framebuffers);
    for (size_t page = 0; page < array->pages; page++) {
        GLenum attachments[MAX_PLANES];
        glBindFramebuffer(GL_FRAMEBUFFER, array->framebuffers[page]);
        for (unsigned plane = 0; plane < array->planes; plane++) {
            attachments[plane] = GL_COLOR_ATTACHMENT0 + plane;
            if (array->kind == GL_TEXTURE_2D)
                glFramebufferTexture2D(GL_FRAMEBUFFER, attachments[plane], GL_TEXTURE_2D,
                                       array->texture, 0);
            else
                glFramebufferTextureLayer(GL_FRAMEBUFFER, attachments[plane], array->texture, 0,
                                          (GLint)(page * array->planes + plane));
        }
        glDrawBuffers((GLsizei)array->planes, attachments);
        GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
        if (status != GL_FRAMEBUFFER_COMPLETE)
            return backend_fail(error, BACKEND_ERROR_API,
                                "the framebuffer for %s is incomplete (status 0x%04X)",
                                array->spec->name, status);
    }
    return true;
}

void gles_array_destroy(GlesArray *array)
{
    if (array->framebuffers)
        glDeleteFramebuffers((GLsizei)array->pages, array->framebuffers);
    glDeleteTextures(1, &array->texture);
    glDeleteBuffers(MAX_FIELDS, array->buffers);
    g_free(array->framebuffers);
}
