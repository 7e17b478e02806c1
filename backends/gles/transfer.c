// Writes words into buffers and textures: from the host, and from one to the other.
#include "backends/gles/job.h"

enum { FILL_WORDS = 1 << 16 };

// Writes whole rows. `words` is an offset if an unpack buffer is bound.
static void write_rows(const GlesArray *array, size_t row, size_t rows, uintptr_t words)
{
    size_t page_rows = (size_t)1 << array->page_bits;
    GLsizei width = (GLsizei)MIN(gles_row_pixels(array), array->pixels);
    GlesPixelFormat pixel = gles_pixel_format(array, array->channels);
    glBindTexture(array->kind, array->texture);
    while (rows > 0) {
        size_t y = row % page_rows;
        size_t height = MIN(rows, page_rows - y);
        const void *source = (const void *)words; // NOLINT(performance-no-int-to-ptr)
        if (array->kind == GL_TEXTURE_2D)
            glTexSubImage2D(array->kind, 0, 0, (GLint)y, width, (GLsizei)height, pixel.format,
                            pixel.type, source);
        else
            glTexSubImage3D(array->kind, 0, 0, (GLint)y, (GLint)(row / page_rows), width,
                            (GLsizei)height, 1, pixel.format, pixel.type, source);
        words += height * gles_row_pixels(array) * array->channels * sizeof(uint32_t);
        row += height;
        rows -= height;
    }
}

void gles_refresh_texture(GlesArray *array)
{
    if (!array->texture_stale)
        return;
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, array->buffers[0]);
    write_rows(array, 0, gles_rows(array), 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    array->texture_stale = false;
}

static void upload_texture(const GlesArray *array, const uint32_t *words)
{
    size_t row_words = gles_row_pixels(array) * array->channels;
    size_t rows = array->spec->words / row_words;
    size_t rest = array->spec->words % row_words;
    write_rows(array, 0, rows, (uintptr_t)words);
    if (rest) {
        g_autofree uint32_t *padded = g_new0(uint32_t, row_words);
        memcpy(padded, words + rows * row_words, rest * sizeof *words);
        write_rows(array, rows, 1, (uintptr_t)padded);
    }
}

static void write_buffer(GLuint buffer, size_t first, size_t count, const uint32_t *words)
{
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)(first * sizeof *words),
                    (GLsizeiptr)(count * sizeof *words), words);
    glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
}

bool gles_upload(Job *base, const uint32_t *const *inputs, GError **error)
{
    GlesJob *job = (GlesJob *)base;
    const GlesArray *last = NULL;
    for (ArrayId id = 1; id <= base->plan->arrays->len; id++) {
        const GlesArray *array = &job->arrays[id];
        const uint32_t *words = array_contents(array->spec, inputs);
        if (words && array->buffers[0])
            write_buffer(array->buffers[0], 0, array->spec->words, words);
        if (words && array->texture)
            upload_texture(array, words);
        last = words ? array : last;
    }
    gles_finish(last);
    return base->defers_errors || gles_check(job->device, "uploading", error);
}

void gles_fill(const GlesArray *array, uint32_t word)
{
    if (array->buffers[0]) {
        size_t count = MIN(array->buffer_words, FILL_WORDS);
        g_autofree uint32_t *words = g_new(uint32_t, count);
        for (size_t i = 0; i < count; i++)
            words[i] = word;
        for (size_t field = 0; field < MAX_FIELDS && array->buffers[field]; field++)
            for (size_t first = 0; first < array->buffer_words; first += count)
                write_buffer(array->buffers[field], first, MIN(count, array->buffer_words - first),
                             words);
        return;
    }
    float real = word ? 0.75F : 0;
    for (size_t page = 0; page < array->pages; page++) {
        glBindFramebuffer(GL_FRAMEBUFFER, array->framebuffers[page]);
        for (GLint plane = 0; plane < (GLint)array->planes; plane++) {
            if (array->spec->format == FORMAT_WORD)
                glClearBufferuiv(GL_COLOR, plane, (GLuint[]){word, word, word, word});
            else
                glClearBufferfv(GL_COLOR, plane, (GLfloat[]){real, real, real, real});
        }
    }
}

bool gles_poison(Job *base, ArrayId id, uint32_t word, GError **error)
{
    GlesJob *job = (GlesJob *)base;
    GlesArray *array = &job->arrays[id];
    gles_fill(array, word);
    array->texture_stale = array->buffers[0] && array->texture;
    gles_finish(array);
    return gles_check(job->device, "poisoning", error);
}

void gles_copy_bytes(GLuint source, size_t from, GLuint target, size_t to, size_t bytes)
{
    glBindBuffer(GL_COPY_READ_BUFFER, source);
    glBindBuffer(GL_COPY_WRITE_BUFFER, target);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from, (GLintptr)to,
                        (GLsizeiptr)bytes);
    glBindBuffer(GL_COPY_READ_BUFFER, 0);
    glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
}
