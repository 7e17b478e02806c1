// For compute shaders every array is a buffer, and each view of one is a buffer texture.
#include "backends/gles/compute/compute.h"

enum { ZERO_BYTES = 1 << 20 };

static const LimitNames limit_names = {.workgroups = "MAX_COMPUTE_WORK_GROUP_COUNT",
                                       .buffer_range = "MAX_SHADER_STORAGE_BLOCK_SIZE",
                                       .view_texels = "MAX_TEXTURE_BUFFER_SIZE"};

static GLuint create_view(const GlesJob *job, const Binding *binding)
{
    GLuint view = 0;
    glGenTextures(1, &view);
    glBindTexture(GL_TEXTURE_BUFFER_EXT, view);
    gles_view_buffer(gles_compute(job->device)->view_range, GL_TEXTURE_BUFFER_EXT,
                     gles_view_format(binding->view), job->arrays[binding->array].buffers[0],
                     (GLintptr)(binding->offset * sizeof(uint32_t)),
                     (GLsizeiptr)binding_bytes(job->base.plan, binding));
    glBindTexture(GL_TEXTURE_BUFFER_EXT, 0);
    return view;
}

// GLES has no call that clears a buffer, so a clear copies from this one.
static GLuint create_zeros(const Plan *plan)
{
    size_t words =
        MIN(round_up(plan_longest_target(plan, STEP_CLEAR), 4), ZERO_BYTES / sizeof(uint32_t));
    g_autofree uint32_t *zeros = g_new0(uint32_t, words);
    return words ? gles_buffer_create(words, zeros, GL_STATIC_DRAW) : 0;
}

bool gles_compute_arrays_create(GlesJob *job, GError **error)
{
    const Plan *plan = job->base.plan;
    GlesComputeJob *own = g_malloc0(sizeof *own + plan->steps->len * sizeof *own->views);
    job->technique_data = own;
    for (size_t i = 0; i < plan->steps->len; i++)
        if (plan_step_at(plan, i)->shader &&
            !step_fits(plan, plan_step_at(plan, i), &job->caps, &limit_names, error))
            return false;

    for (ArrayId id = 1; id <= plan->arrays->len; id++) {
        GlesArray *array = &job->arrays[id];
        // Whole quads, so that a shader may load the last one as a vector.
        array->buffer_words = round_up(array->spec->words, 4);
        gles_array_create_buffers(array, job->device);
    }
    own->zeros = create_zeros(plan);
    if (!gles_check(job->device, "allocating arrays", error))
        return false;

    for (size_t i = 0; i < plan->steps->len; i++) {
        const Binding *bindings = plan_step_at(plan, i)->bindings;
        for (size_t b = 0; b < MAX_BINDINGS && bindings[b].array; b++)
            if (bindings[b].view != VIEW_BUFFER)
                own->views[i][b] = create_view(job, &bindings[b]);
    }
    return gles_check(job->device, "creating buffer textures", error);
}

void gles_compute_arrays_destroy(GlesJob *job)
{
    GlesComputeJob *own = job->technique_data;
    for (size_t i = 0; i < job->base.plan->steps->len; i++)
        glDeleteTextures(MAX_BINDINGS, own->views[i]);
    glDeleteBuffers(1, &own->zeros);
    g_free(own);
}

void gles_compute_clear(const GlesJob *job, const GlesArray *array)
{
    const GlesComputeJob *own = job->technique_data;
    size_t bytes = array->buffer_words * sizeof(uint32_t);
    for (size_t first = 0; first < bytes; first += ZERO_BYTES)
        gles_copy_bytes(own->zeros, 0, array->buffers[0], first, MIN(ZERO_BYTES, bytes - first));
}
