// Moves words between the host, buffers and textures.
#include "backends/gles/internal.h"

enum {
    TEXEL_BYTES = 16,
    STRIP_BYTES = 256 << 10, // stays in the host's cache between the read and the unpacking
    FILL_WORDS = 1 << 16,
};

// Writes whole rows. `words` is an offset if an unpack buffer is bound.
static void write_rows(const GlesArray *array, size_t row, size_t rows, uintptr_t words)
{
    size_t page_rows = (size_t)1 << array->page_bits;
    GLsizei width = (GLsizei)MIN(gles_row_places(array), array->places);
    GLenum format = array->channels == 1 ? GL_RED_INTEGER : GL_RGBA_INTEGER;
    glBindTexture(array->kind, array->texture);
    while (rows > 0) {
        size_t y = row % page_rows;
        size_t height = MIN(rows, page_rows - y);
        const void *source = (const void *)words; // NOLINT(performance-no-int-to-ptr)
        if (array->kind == GL_TEXTURE_2D)
            glTexSubImage2D(array->kind, 0, 0, (GLint)y, width, (GLsizei)height, format,
                            GL_UNSIGNED_INT, source);
        else
            glTexSubImage3D(array->kind, 0, 0, (GLint)y, (GLint)(row / page_rows), width,
                            (GLsizei)height, 1, format, GL_UNSIGNED_INT, source);
        words += height * gles_row_places(array) * array->channels * sizeof(uint32_t);
        row += height;
        rows -= height;
    }
}

void gles_refresh_texture(GlesArray *array)
{
    if (!array->texture_stale)
        return;
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, array->buffer);
    write_rows(array, 0, div_up(array->places, gles_row_places(array)), 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    array->texture_stale = false;
}

static void upload_texture(const GlesArray *array, const uint32_t *words)
{
    size_t row_words = gles_row_places(array) * array->channels;
    size_t rows = array->spec->words / row_words;
    size_t rest = array->spec->words % row_words;
    write_rows(array, 0, rows, (uintptr_t)words);
    if (rest) {
        g_autofree uint32_t *padded = g_new0(uint32_t, row_words);
        memcpy(padded, words + rows * row_words, rest * sizeof *words);
        write_rows(array, rows, 1, (uintptr_t)padded);
    }
}

static void write_buffer(const GlesArray *array, size_t first, size_t count, const uint32_t *words)
{
    glBindBuffer(GL_COPY_WRITE_BUFFER, array->buffer);
    glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)(first * sizeof *words),
                    (GLsizeiptr)(count * sizeof *words), words);
    glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
}

bool gles_upload(Job *base, const uint32_t *const *inputs, GError **error)
{
    GlesJob *job = (GlesJob *)base;
    for (ArrayId id = 1; id <= base->plan->arrays->len; id++) {
        const GlesArray *array = &job->arrays[id];
        const uint32_t *words = array_contents(array->spec, inputs);
        if (words && array->buffer)
            write_buffer(array, 0, array->spec->words, words);
        if (words && array->texture)
            upload_texture(array, words);
    }
    glFinish();
    return gles_check(job->device, "uploading", error);
}

void gles_fill(const GlesArray *array, uint32_t word)
{
    if (array->buffer) {
        size_t count = MIN(array->buffer_words, FILL_WORDS);
        g_autofree uint32_t *words = g_new(uint32_t, count);
        for (size_t i = 0; i < count; i++)
            words[i] = word;
        for (size_t first = 0; first < array->buffer_words; first += count)
            write_buffer(array, first, MIN(count, array->buffer_words - first), words);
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
    array->texture_stale = array->buffer && array->texture;
    glFinish();
    return gles_check(job->device, "poisoning", error);
}

// GL promises to read only four channels, so a texel is always 16 bytes here.
static void read_rows(const GlesArray *array, unsigned plane, size_t row, size_t rows,
                      uint32_t *texels)
{
    size_t page_rows = (size_t)1 << array->page_bits;
    glBindFramebuffer(GL_FRAMEBUFFER, array->framebuffers[row / page_rows]);
    glReadBuffer(GL_COLOR_ATTACHMENT0 + plane);
    glReadPixels(0, (GLint)(row % page_rows), (GLsizei)MIN(gles_row_places(array), array->places),
                 (GLsizei)rows, GL_RGBA_INTEGER, GL_UNSIGNED_INT, texels);
}

// Puts planes back in natural order. Each plane of `strip` holds `plane_places` texels.
static void unpack(const GlesArray *array, const uint32_t *strip, size_t plane_places,
                   uint32_t *output, size_t words)
{
    if (array->channels == 1) {
        for (size_t i = 0; i < words; i++)
            output[i] = strip[4 * i];
        return;
    }
    size_t group = array->spec->group;
    size_t whole = words / group;
    for (size_t place = 0; place < whole; place++)
        for (size_t plane = 0; plane < group / 4; plane++)
            memcpy(output + place * group + 4 * plane, strip + 4 * (plane * plane_places + place),
                   TEXEL_BYTES);
    for (size_t i = 0; i < words % group; i++)
        output[whole * group + i] = strip[4 * (i / 4 * plane_places + whole) + i % 4];
}

static void read_texture(const GlesJob *job, const GlesArray *array, uint32_t *output, size_t words)
{
    size_t page_rows = (size_t)1 << array->page_bits;
    size_t row_words = gles_row_places(array) * array->spec->group;
    size_t row = 0;
    // One plane of quads is in natural order already.
    while (array->spec->group == 4 && row < words / row_words) {
        size_t rows = MIN(words / row_words - row, page_rows);
        read_rows(array, 0, row, rows, output + row * row_words);
        row += rows;
    }

    // Each read stalls a real GPU, so there a strip is far taller.
    size_t strip_bytes = job->device->base.info.kind == DEVICE_SOFTWARE ? STRIP_BYTES : 64 << 20;
    size_t end = div_up(words, row_words);
    size_t strip_rows =
        MAX(strip_bytes / (gles_row_places(array) * array->planes * TEXEL_BYTES), 1);
    size_t plane_places = MIN(strip_rows, end - row) * gles_row_places(array);
    g_autofree uint32_t *strip = g_malloc_n(plane_places * array->planes, TEXEL_BYTES);
    while (row < end) {
        size_t rows = MIN(MIN(strip_rows, end - row), page_rows - row % page_rows);
        for (unsigned plane = 0; plane < array->planes; plane++)
            read_rows(array, plane, row, rows, strip + 4 * plane_places * plane);
        unpack(array, strip, plane_places, output + row * row_words,
               MIN(rows * row_words, words - row * row_words));
        row += rows;
    }
}

bool gles_readback(Job *base, uint32_t *output, GError **error)
{
    GlesJob *job = (GlesJob *)base;
    const GlesArray *array = &job->arrays[base->plan->output];
    size_t words = base->plan->output_words;
    if (array->buffer) {
        glBindBuffer(GL_COPY_READ_BUFFER, array->buffer);
        const void *mapped = glMapBufferRange(
            GL_COPY_READ_BUFFER, 0, (GLsizeiptr)(words * sizeof *output), GL_MAP_READ_BIT);
        if (mapped) {
            memcpy(output, mapped, words * sizeof *output);
            glUnmapBuffer(GL_COPY_READ_BUFFER);
        }
        glBindBuffer(GL_COPY_READ_BUFFER, 0);
    } else {
        read_texture(job, array, output, words);
    }
    return gles_check(job->device, "reading back", error);
}
