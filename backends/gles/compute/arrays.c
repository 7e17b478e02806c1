// For compute shaders every array is a buffer, and each view of one is a buffer texture.
#include "backends/gles/internal.h"

static const LimitNames limit_names = {"MAX_COMPUTE_WORK_GROUP_COUNT",
                                       "MAX_SHADER_STORAGE_BLOCK_SIZE", "MAX_TEXTURE_BUFFER_SIZE"};

static GLuint create_view(const GlesJob *job, const Binding *binding)
{
    GLuint view = 0;
    glGenTextures(1, &view);
    glBindTexture(GL_TEXTURE_BUFFER_EXT, view);
    job->device->compute.view_range(
        GL_TEXTURE_BUFFER_EXT, gles_view_format(binding->view), job->arrays[binding->array].buffer,
        (GLintptr)(binding->offset * sizeof(uint32_t)),
        (GLsizeiptr)(binding_words(job->base.plan, binding) * sizeof(uint32_t)));
    glBindTexture(GL_TEXTURE_BUFFER_EXT, 0);
    return view;
}

// GLES has no call that clears a buffer, so a clear copies from this one.
static void create_zeros(GlesJob *job)
{
    const Plan *plan = job->base.plan;
    size_t words = 0;
    for (size_t i = 0; i < plan->steps->len; i++)
        if (plan_step_at(plan, i)->kind == STEP_CLEAR)
            words = MAX(words, job->arrays[plan_step_at(plan, i)->target].buffer_words);
    words = MIN(words, ZERO_BYTES / sizeof(uint32_t));
    g_autofree uint32_t *zeros = g_new0(uint32_t, words);
    job->zeros = words ? gles_buffer_create(words, zeros, GL_STATIC_DRAW) : 0;
}

bool gles_compute_arrays_create(GlesJob *job, const Caps *caps, GError **error)
{
    const Plan *plan = job->base.plan;
    job->views = g_new0(GLuint, (size_t)plan->steps->len * MAX_BINDINGS);
    for (size_t i = 0; i < plan->steps->len; i++)
        if (plan_step_at(plan, i)->shader &&
            !step_fits(plan, plan_step_at(plan, i), caps, &limit_names, error))
            return false;

    for (ArrayId id = 1; id <= plan->arrays->len; id++) {
        GlesArray *array = &job->arrays[id];
        // Whole quads, so that a shader may load the last one as a vector.
        array->buffer_words = round_up(array->spec->words, 4);
        array->buffer = array->field_buffers[0] = gles_buffer_create(
            array->buffer_words, NULL,
            array->spec->role == ARRAY_SCRATCH ? GL_DYNAMIC_COPY : GL_DYNAMIC_DRAW);
    }
    create_zeros(job);
    if (!gles_check(job->device, "allocating arrays", error))
        return false;

    for (size_t i = 0; i < plan->steps->len; i++) {
        const Binding *bindings = plan_step_at(plan, i)->bindings;
        for (size_t b = 0; b < MAX_BINDINGS && bindings[b].array; b++)
            if (bindings[b].view != VIEW_BUFFER)
                job->views[i * MAX_BINDINGS + b] = create_view(job, &bindings[b]);
    }
    return gles_check(job->device, "creating buffer textures", error);
}

void gles_compute_arrays_destroy(GlesJob *job)
{
    glDeleteTextures((GLsizei)job->base.plan->steps->len * MAX_BINDINGS, job->views);
    glDeleteBuffers(1, &job->zeros);
    g_free(job->views);
}
