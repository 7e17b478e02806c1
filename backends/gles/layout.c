// For the techniques that draw: decides which arrays are textures and which are buffers, shapes
// the textures, and allocates both.
#include "backends/gles/draw.h"

enum {
    MIN_ROW_BITS = 2,
    MAX_ROW_BITS = 12,
    MIN_ROWS = 16,
    CACHE_LINE_WORDS = 16,
    MAX_STREAM_WORDS = 32, // WebGL allows strides up to 255 bytes
};

unsigned gles_attribute_count(const GlesJob *job, const Step *step, size_t binding)
{
    // Firefox on Mesa will not link a shader that uses every attribute.
    unsigned used = IN_BROWSER || job->caps.for_webgl;
    unsigned count = 0;
    for (size_t i = 0; i <= binding; i++) {
        const Binding *read = &step->bindings[i];
        // An input that some step needs as a texture is not uploaded a second time.
        bool in_buffer = plan_array_at(job->base.plan, read->array)->role == ARRAY_SCRATCH
                             ? job->technique->writes_buffers
                             : job->technique->kernel_stage == GL_VERTEX_SHADER &&
                                   !job->arrays[read->array].fetched;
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
    return array->spec->role == ARRAY_SCRATCH && !job->technique->writes_buffers;
}

// llvmpipe shades blocks of 4 x 4 pixels, tile by tile. Only if a row is one block wide do
// invocations run in order, and can the CPU prefetch what they read.
static bool can_be_narrow(const GlesJob *job, const GlesArray *array)
{
    size_t pages = div_up(array->pixels, (size_t)1 << (MIN_ROW_BITS + array->page_bits));
    return job->caps.software && job->technique->kernel_stage == GL_FRAGMENT_SHADER &&
           pages * array->planes <= job->device->max_layers;
}

static void choose_shape(const GlesJob *job, GlesArray *array)
{
    array->page_bits = g_bit_storage(job->caps.max_texture_side) - 1;
    array->is_narrow = array->spec->in_order && can_be_narrow(job, array);
    if (array->is_narrow) {
        array->row_bits = MIN_ROW_BITS;
        return;
    }
    // Long rows stream best, but rasterisers fill blocks of pixels and want several rows too.
    array->row_bits =
        CLAMP(g_bit_storage((array->pixels - 1) / MIN_ROWS), MIN_ROW_BITS, MAX_ROW_BITS);
    // A stream that stays in one row needs its row worked out only once.
    array->row_bits = MAX(array->row_bits, g_bit_storage(array->widest_stream / 4) - 1);
    if (array->spec->row_groups)
        array->row_bits = g_bit_storage(array->spec->row_groups) - 1;
    array->row_bits = MIN(array->row_bits, array->page_bits);
}

static bool lay_out(const GlesJob *job, GlesArray *array, GError **error)
{
    const PlanArray *spec = array->spec;
    array->fields = MAX(spec->fields, 1);
    array->channels = MIN(spec->group / array->fields, 4);
    array->outputs = spec->group / array->channels;
    array->planes = is_rendered(job, array) ? array->outputs : 1;
    array->pixels = round_up(spec->words, spec->group) / array->channels / array->planes;

    choose_shape(job, array);
    array->pages = div_up(array->pixels, gles_page_pixels(array));
    size_t layers = array->pages * array->planes;
    array->kind = layers > 1 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;

    // llvmpipe compiles anew when a side changes between a power of two and not.
    size_t rows = gles_page_rows(array);
    if ((rows & (rows - 1)) == 0)
        rows = MAX(rows + 1, 3);
    array->height = (GLsizei)MIN(rows, job->caps.max_texture_side);
    // A CPU reads a block of rows at once, and with a power-of-two pitch they evict each other.
    size_t spare = job->caps.software && !array->is_narrow ? CACHE_LINE_WORDS / array->channels : 0;
    array->width = (GLsizei)MIN(gles_row_pixels(array) + spare, job->caps.max_texture_side);

    if (layers > job->device->max_layers && (is_rendered(job, array) || array->fetched))
        return backend_fail(error, BACKEND_ERROR_UNSUPPORTED,
                            "%s needs %zu layers at a MAX_TEXTURE_SIZE of %u, and "
                            "MAX_ARRAY_TEXTURE_LAYERS is %u",
                            spec->name, layers, job->caps.max_texture_side,
                            job->device->max_layers);
    return true;
}

static bool create_array(GlesJob *job, GlesArray *array, GError **error)
{
    bool scratch = array->spec->role == ARRAY_SCRATCH;
    bool rendered = is_rendered(job, array);
    if (scratch && !rendered) // whole rows, for the copy to a texture
        array->buffer_words =
            MAX(array->buffer_words, gles_rows(array) * gles_row_pixels(array) * array->channels);
    gles_array_create_buffers(array, job->device);
    if (rendered || array->fetched)
        gles_array_create_texture(array);
    return gles_check(job->device, "allocating arrays", error) &&
           (!rendered || gles_array_create_framebuffers(array, error));
}

bool gles_layout_arrays(GlesJob *job, GError **error)
{
    const Plan *plan = job->base.plan;
    // Which inputs are fetched decides which are streamed, so the first call only sets `fetched`.
    find_uses(job);
    for (ArrayId id = 1; id <= plan->arrays->len; id++)
        job->arrays[id].buffer_words = 0;
    find_uses(job);

    for (ArrayId id = 1; id <= plan->arrays->len; id++) {
        if (!lay_out(job, &job->arrays[id], error) || !create_array(job, &job->arrays[id], error))
            return false;
        if (job->arrays[id].texture && job->arrays[id].pages > 1)
            plan_note_path(job->base.plan, "split over texture layers");
    }
    if (plan->transfer == TRANSFER_PACK_BUFFER) {
        const GlesArray *output = &job->arrays[plan->output];
        job->pack_buffer =
            gles_buffer_create(round_up(output->pixels, gles_row_pixels(output)) * output->channels,
                               NULL, GL_STREAM_READ);
    }
    return true;
}
