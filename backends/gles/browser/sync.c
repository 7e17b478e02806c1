// In WebGL, finish() need not wait, and a fence signals only milliseconds later, between tasks. A
// read does wait, but only for what it depends on. So this reads one word of the result.
#include "backends/gles/sync.h"

// NOLINTNEXTLINE(readability-identifier-naming): WebGL 2 has it, and GLES does not
void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void *data);

// Through a small buffer, since a browser may fetch all of one that is read.
static void read_word(GLuint buffer)
{
    static GLuint small;
    uint32_t word = 0;
    if (!small)
        small = gles_buffer_create(1, NULL, GL_STREAM_READ);
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, small);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, sizeof word);
    glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, sizeof word, &word);
    glBindBuffer(GL_COPY_READ_BUFFER, 0);
    glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
}

static void read_pixel(const GlesArray *array)
{
    GlesPixelFormat pixel = gles_pixel_format(array, 4);
    uint32_t texel[4];
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    glReadPixels(0, 0, 1, 1, pixel.format,
                 array->spec->format == FORMAT_UNORM8 ? GL_UNSIGNED_BYTE : pixel.type, texel);
}

// An input has no framebuffer of its own.
static void read_input(const GlesArray *array)
{
    static GLuint framebuffer;
    if (!framebuffer)
        glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (array->kind == GL_TEXTURE_2D)
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, array->kind, array->texture,
                               0);
    else
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, array->texture, 0,
                                  (GLint)array->pages - 1);
    read_pixel(array);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
}

void gles_finish(const GlesArray *written)
{
    if (!written)
        return;
    if (written->buffers[0]) {
        read_word(written->buffers[0]);
    } else if (written->framebuffers) {
        glBindFramebuffer(GL_FRAMEBUFFER, written->framebuffers[written->pages - 1]);
        read_pixel(written);
    } else if (written->texture) {
        read_input(written);
    }
}

GLsync gles_fence(void)
{
    return NULL;
}

void gles_wait(G_GNUC_UNUSED GLsync fence, const GlesArray *written)
{
    gles_finish(written);
}

void gles_read_words(uint32_t *output, size_t words)
{
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)(words * sizeof *output), output);
}

const uint32_t *gles_map(size_t words)
{
    uint32_t *copy = g_new(uint32_t, words);
    gles_read_words(copy, words);
    return copy;
}

void gles_unmap(const uint32_t *mapped)
{
    g_free((void *)mapped);
}

// Chromium keeps the old buffer if an attribute is given none.
void gles_release_attribute(GLuint location)
{
    static GLuint spare;
    if (!spare)
        spare = gles_buffer_create(4, NULL, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, spare);
    glVertexAttribIPointer(location, 4, GL_UNSIGNED_INT, 0, NULL);
}
