// Lays a plan's arrays out as textures and buffers, and allocates them.
#include "backends/gles/internal.h"

enum {
    MIN_ROW_BITS = 2,
    MAX_ROW_BITS = 12,
    MIN_ROWS = 16,
    CACHE_LINE_WORDS = 16,
    MAX_STREAM_WORDS = 32, // WebGL allows strides up to 255 bytes
};

unsigned gles_attribute_count(const GlesJob *job, const Step *step, size_t binding)
{
    unsigned used = 0;
    unsigned count = 0;
    for (size_t i = 0; i <= binding; i++) {
        const Binding *read = &step->bindings[i];
        // An input that some step needs as a texture is not uploaded a second time.
        bool in_buffer =
            plan_array_at(job->base.plan, read->array)->role == ARRAY_SCRATCH
                ? job->backend == BACKEND_FEEDBACK
                : job->backend != BACKEND_FRAGMENT && !job->arrays[read->array].fetched;
        count = (unsigned)div_up(read->stream, 4);
        if (!in_buffer || read->stream > MAX_STREAM_WORDS ||
            used + count > job->device->max_attributes)
            count = 0;
        used += count;
    }
    return count;
}

static void find_uses(GlesJob *job)
{
    const Plan *plan = job->base.plan;
    for (size_t s = 0; s < plan->steps->len; s++) {
        const Step *step = plan_step_at(plan, s);
        for (size_t b = 0; b < MAX_BINDINGS && step->bindings[b].array; b++) {
            GlesArray *array = &job->arrays[step->bindings[b].array];
            if (step->kind == STEP_COPY || gles_attribute_count(job, step, b)) {
                size_t streamed = step->extent * step->bindings[b].stream;
                size_t words = plan_array_at(plan, step->bindings[b].array)->words;
                array->buffer_words = MAX(array->buffer_words, MAX(streamed, words));
            } else {
                array->fetched = true;
                array->widest_stream = MAX(array->widest_stream, step->bindings[b].stream);
            }
        }
    }
}

static bool is_rendered(const GlesJob *job, const GlesArray *array)
{
    return array->spec->role == ARRAY_SCRATCH && job->backend != BACKEND_FEEDBACK;
}

static bool lay_out(const GlesJob *job, GlesArray *array, const Caps *caps, GError **error)
{
    const PlanArray *spec = array->spec;
    array->channels = MIN(spec->group / MAX(spec->fields, 1), 4);
    array->planes = is_rendered(job, array) ? spec->group / array->channels : 1;
    array->places = round_up(spec->words, spec->group) / array->channels / array->planes;

    // Long rows stream best, but rasterisers fill blocks of pixels and want several rows too.
    array->page_bits = g_bit_storage(caps->max_texture_side) - 1;
    array->row_bits =
        CLAMP(g_bit_storage((array->places - 1) / MIN_ROWS), MIN_ROW_BITS, MAX_ROW_BITS);
    // A stream that stays in one row needs its row worked out only once.
    array->row_bits = MAX(array->row_bits, g_bit_storage(array->widest_stream / 4) - 1);
    array->row_bits = MIN(array->row_bits, array->page_bits);
    array->pages = div_up(array->places, gles_page_places(array));
    size_t layers = array->pages * array->planes;
    array->kind = layers > 1 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;

    // llvmpipe compiles anew when a side changes between a power of two and not.
    size_t rows = div_up(array->places, gles_row_places(array));
    if ((rows & (rows - 1)) == 0)
        rows = MAX(rows + 1, 3);
    array->height = (GLsizei)MIN(rows, caps->max_texture_side);
    // A CPU reads a block of rows at once, and with a power-of-two pitch they evict each other.
    size_t spare = caps->software ? CACHE_LINE_WORDS / array->channels : 0;
    array->width = (GLsizei)MIN(gles_row_places(array) + spare, caps->max_texture_side);

    if (layers > job->device->max_layers && (is_rendered(job, array) || array->fetched)) {
        g_set_error(error, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED,
                    "%s needs %zu layers at a MAX_TEXTURE_SIZE of %u, and "
                    "MAX_ARRAY_TEXTURE_LAYERS is %u",
                    spec->name, layers, caps->max_texture_side, job->device->max_layers);
        return false;
    }
    return true;
}

static void create_texture(GlesArray *array)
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

static bool create_framebuffers(GlesArray *array, GError **error)
{
    array->framebuffers = g_new0(GLuint, array->pages);
    glGenFramebuffers((GLsizei)array->pages, array->framebuffers);
    for (size_t page = 0; page < array->pages; page++) {
        GLenum attachments[8];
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
        if (status != GL_FRAMEBUFFER_COMPLETE) {
            g_set_error(error, BACKEND_ERROR, BACKEND_ERROR_API,
                        "the framebuffer for %s is incomplete (status 0x%04X)", array->spec->name,
                        status);
            return false;
        }
    }
    return true;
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

static bool create_array(GlesJob *job, GlesArray *array, GError **error)
{
    bool scratch = array->spec->role == ARRAY_SCRATCH;
    bool rendered = is_rendered(job, array);
    if (scratch && !rendered) // whole rows, for the copy to a texture
        array->buffer_words = MAX(
            array->buffer_words, round_up(array->places, gles_row_places(array)) * array->channels);
    unsigned buffers = array->spec->separate ? array->spec->fields : 1;
    array->buffer_words = div_up(array->buffer_words, buffers);
    for (unsigned i = 0; array->buffer_words && i < buffers; i++)
        array->field_buffers[i] = gles_buffer_create(array->buffer_words, NULL,
                                                     scratch ? GL_DYNAMIC_COPY : GL_DYNAMIC_DRAW);
    array->buffer = array->field_buffers[0];
    if (rendered || array->fetched)
        create_texture(array);
    return gles_check(job->device, "allocating arrays", error) &&
           (!rendered || create_framebuffers(array, error));
}

bool gles_arrays_create(GlesJob *job, const Caps *caps, GError **error)
{
    const Plan *plan = job->base.plan;
    job->arrays = g_new0(GlesArray, plan->arrays->len + 1);
    for (ArrayId id = 1; id <= plan->arrays->len; id++)
        job->arrays[id].spec = plan_array_at(plan, id);
    if (job->backend == BACKEND_GLES_COMPUTE)
        return gles_compute_arrays_create(job, caps, error);
    // Which inputs are fetched decides which are streamed, so the first look is for that alone.
    find_uses(job);
    for (ArrayId id = 1; id <= plan->arrays->len; id++)
        job->arrays[id].buffer_words = 0;
    find_uses(job);

    for (ArrayId id = 1; id <= plan->arrays->len; id++) {
        if (!lay_out(job, &job->arrays[id], caps, error) ||
            !create_array(job, &job->arrays[id], error))
            return false;
        if (job->arrays[id].texture && job->arrays[id].pages > 1)
            plan_note_path(job->base.plan, "split over texture layers");
    }
    if (plan->transfer == TRANSFER_PACK_BUFFER) {
        const GlesArray *output = &job->arrays[plan->output];
        job->pack_buffer =
            gles_buffer_create(round_up(output->places, gles_row_places(output)) * output->channels,
                               NULL, GL_STREAM_READ);
    }
    return true;
}

void gles_arrays_destroy(GlesJob *job)
{
    if (job->backend == BACKEND_GLES_COMPUTE)
        gles_compute_arrays_destroy(job);
    for (ArrayId id = 1; id <= job->base.plan->arrays->len; id++) {
        GlesArray *array = &job->arrays[id];
        if (array->framebuffers)
            glDeleteFramebuffers((GLsizei)array->pages, array->framebuffers);
        glDeleteTextures(1, &array->texture);
        glDeleteBuffers(MAX_FIELDS, array->field_buffers);
        g_free(array->framebuffers);
    }
    glDeleteBuffers(1, &job->pack_buffer);
    g_free(job->arrays);
}
