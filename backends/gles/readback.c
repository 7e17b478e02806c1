// Reads buffers and textures back to the host, in natural order.
#include "backends/gles/job.h"

enum {
    TEXEL_BYTES = 16,
    SOFTWARE_STRIP_BYTES = 256 << 10, // stays in the cache between the read and the unpacking
    HARDWARE_STRIP_BYTES = 64 << 20,  // each read stalls a real GPU, or crosses to another process
    STAGING_WORDS = 4 << 20,
};

// GL promises to read only four channels. `texels` is an offset if a pack buffer is bound.
static void read_rows(const GlesArray *array, unsigned plane, size_t row, size_t rows,
                      uintptr_t texels)
{
    size_t page_rows = (size_t)1 << array->page_bits;
    GlesPixelFormat pixel = gles_pixel_format(array, 4);
    while (rows > 0) {
        size_t height = MIN(rows, page_rows - row % page_rows);
        glBindFramebuffer(GL_FRAMEBUFFER, array->framebuffers[row / page_rows]);
        glReadBuffer(GL_COLOR_ATTACHMENT0 + plane);
        glReadPixels(0, (GLint)(row % page_rows),
                     (GLsizei)MIN(gles_row_pixels(array), array->pixels), (GLsizei)height,
                     pixel.format, pixel.type,
                     (void *)texels); // NOLINT(performance-no-int-to-ptr)
        texels += height * gles_row_pixels(array) *
                  (array->spec->format == FORMAT_BYTES ? 4 : TEXEL_BYTES);
        row += height;
        rows -= height;
    }
}

// Puts planes back in natural order. Each plane of `strip` holds `plane_pixels` texels.
static void unpack(const GlesArray *array, const uint32_t *strip, size_t plane_pixels,
                   uint32_t *output, size_t words)
{
    if (array->spec->format == FORMAT_BYTES) {
        memcpy(output, strip, words * sizeof *output);
        return;
    }
    if (array->channels == 1) {
        for (size_t i = 0; i < words; i++)
            output[i] = strip[4 * i];
        return;
    }
    size_t planes = array->planes / array->fields;
    size_t group = 4 * planes;
    size_t whole = words / group;
    for (size_t pixel = 0; pixel < whole; pixel++)
        for (size_t plane = 0; plane < planes; plane++)
            memcpy(output + pixel * group + 4 * plane, strip + 4 * (plane * plane_pixels + pixel),
                   TEXEL_BYTES);
    for (size_t i = 0; i < words % group; i++)
        output[whole * group + i] = strip[4 * (i / 4 * plane_pixels + whole) + i % 4];
}

// Each field has its own planes.
static void read_texture(const GlesJob *job, const GlesArray *array, unsigned field,
                         uint32_t *output, size_t words)
{
    unsigned planes = array->planes / array->fields;
    size_t row_words = gles_row_pixels(array) * array->channels * planes;
    size_t row = 0;
    if (planes == 1 && (array->channels == 4 || array->spec->format == FORMAT_BYTES)) {
        row = words / row_words; // these are in natural order already
        read_rows(array, field, 0, row, (uintptr_t)output);
    }

    size_t strip_bytes =
        job->caps.software && !IN_BROWSER ? SOFTWARE_STRIP_BYTES : HARDWARE_STRIP_BYTES;
    size_t end = div_up(words, row_words);
    size_t strip_rows = MAX(strip_bytes / (gles_row_pixels(array) * planes * TEXEL_BYTES), 1);
    size_t plane_pixels = MIN(strip_rows, end - row) * gles_row_pixels(array);
    g_autofree uint32_t *strip = g_malloc_n(plane_pixels * planes, TEXEL_BYTES);
    for (; row < end; row += strip_rows) {
        size_t rows = MIN(strip_rows, end - row);
        for (unsigned plane = 0; plane < planes; plane++)
            read_rows(array, field + plane, row, rows,
                      (uintptr_t)(strip + 4 * plane_pixels * plane));
        unpack(array, strip, plane_pixels, output + row * row_words,
               MIN(rows * row_words, words - row * row_words));
    }
}

static size_t span_words(size_t run, size_t stride, size_t words)
{
    return run == stride ? words : div_up(words, run) * stride;
}

// Takes `run` words from every `stride` of the buffer, starting at `first`.
static void read_buffer(GLuint buffer, size_t first, size_t run, size_t stride, uint32_t *output,
                        size_t words)
{
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    if (run == stride)
        gles_read_words(output, words);
    const uint32_t *mapped = run == stride ? NULL : gles_map(span_words(run, stride, words));
    for (size_t i = 0, from = first; mapped && i < words; from += stride)
        for (size_t k = 0; k < run && i < words; k++)
            output[i++] = mapped[from + k];
    if (mapped)
        gles_unmap(mapped);
    glBindBuffer(GL_COPY_READ_BUFFER, 0);
}

bool gles_create_staging(GlesJob *job, GError **error)
{
    const Plan *plan = job->base.plan;
    size_t words = job->arrays[plan->output].buffer_words;
    for (size_t i = 0; i < plan->part_count; i++)
        words = MAX(words, job->arrays[plan->parts[i].array].buffer_words);
    for (size_t i = 0; i < plan->steps->len; i++)
        if (plan_step_at(plan, i)->kind == STEP_READBACK)
            words = MAX(words, job->arrays[plan_step_at(plan, i)->target].buffer_words);
    if (words && job->device->stages_reads)
        job->staging = gles_buffer_create(MIN(words, STAGING_WORDS), NULL, GL_STREAM_READ);
    return gles_check(job->device, "allocating arrays", error);
}

// As read_buffer, but maps only the staging buffer, if there is one.
static void read_working_buffer(const GlesJob *job, GLuint buffer, size_t first, size_t run,
                                size_t stride, uint32_t *output, size_t words)
{
    if (!job->staging) {
        read_buffer(buffer, first, run, stride, output, words);
        return;
    }
    size_t max_count = STAGING_WORDS / stride * run;
    for (size_t done = 0; done < words; done += max_count) {
        size_t count = MIN(max_count, words - done);
        gles_copy_bytes(buffer, done / run * stride * sizeof *output, job->staging, 0,
                        span_words(run, stride, count) * sizeof *output);
        read_buffer(job->staging, first, run, stride, output + done, count);
    }
}

static void read_through_pack_buffer(const GlesJob *job, const GlesArray *array, uint32_t *output,
                                     size_t words)
{
    glBindBuffer(GL_PIXEL_PACK_BUFFER, job->pack_buffer);
    read_rows(array, 0, 0, gles_rows(array), 0);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gles_wait(gles_fence(), NULL);
    read_buffer(job->pack_buffer, 0, 1, 1, output, words);
}

void gles_read(const GlesJob *job, const GlesArray *array, uint32_t *output, size_t words)
{
    unsigned fields = array->fields;
    size_t each = words / fields;
    size_t run = MAX(array->channels, 1); // the arrays of compute shaders have no texels
    for (unsigned field = 0; field < fields; field++, output += each) {
        if (job->pack_buffer)
            read_through_pack_buffer(job, array, output, each);
        else if (!array->buffers[0])
            read_texture(job, array, field, output, each);
        else if (array->spec->separate)
            read_working_buffer(job, array->buffers[field], 0, run, run, output, each);
        else
            read_working_buffer(job, array->buffers[0], field * run, run, fields * run, output,
                                each);
    }
}

static bool read_array(Job *base, ArrayId array, uint32_t *output, size_t words, GError **error)
{
    GlesJob *job = (GlesJob *)base;
    gles_read(job, &job->arrays[array], output, words);
    return base->defers_errors || gles_check(job->device, "reading back", error);
}

bool gles_readback(Job *base, uint32_t *output, GError **error)
{
    return job_read_output(base, read_array, output, error);
}
