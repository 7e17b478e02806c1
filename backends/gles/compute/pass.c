// Issues the GL calls of one step on gles-compute.
#include "backends/gles/internal.h"

// Every way in which a later step, or the host, may use what a shader wrote.
#define BUFFER_BARRIERS                                                                            \
    (GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |                                \
     GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT)

static void bind(const GlesJob *job, size_t step_index, GLuint index)
{
    const Binding *binding = &plan_step_at(job->base.plan, step_index)->bindings[index];
    GLuint view = job->views[step_index * MAX_BINDINGS + index];
    if (binding->view == VIEW_BUFFER) {
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, index, job->arrays[binding->array].buffer,
                          (GLintptr)(binding->offset * sizeof(uint32_t)),
                          (GLsizeiptr)(binding_words(job->base.plan, binding) * sizeof(uint32_t)));
    } else if (binding->view == VIEW_QUADS) {
        glActiveTexture(GL_TEXTURE0 + MAX_BINDINGS + index);
        glBindTexture(GL_TEXTURE_BUFFER_EXT, view);
    } else {
        glBindImageTexture(index, view, 0, GL_FALSE, 0, GL_READ_WRITE,
                           gles_view_format(binding->view));
    }
}

static void launch(const GlesJob *job, size_t step_index, size_t extent)
{
    ArrayId from = plan_step_at(job->base.plan, step_index)->extent_from;
    // At a program's first run, which only finishes compiling it, nothing has written that array.
    if (!from || !job->programs[step_index]->has_run) {
        glDispatchCompute((GLuint)extent, 1, 1);
    } else if (plan_knows_extent(job->base.plan, step_index)) {
        glDispatchCompute((GLuint)MIN(job->read_back[0], extent), 1, 1);
    } else {
        glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, job->arrays[from].buffer);
        glDispatchComputeIndirect(0);
    }
}

void gles_compute_dispatch(GlesJob *job, size_t step_index, size_t extent)
{
    const Step *step = plan_step_at(job->base.plan, step_index);
    const GlesProgram *program = job->programs[step_index];
    gles_account(job, step_work(job->base.plan, step), 0);
    gles_program_use(program, step);
    for (GLuint i = 0; i < MAX_BINDINGS && step->bindings[i].array; i++)
        bind(job, step_index, i);
    launch(job, step_index, extent);
    glMemoryBarrier(BUFFER_BARRIERS);
}

void gles_compute_clear(const GlesJob *job, const GlesArray *array)
{
    size_t bytes = array->buffer_words * sizeof(uint32_t);
    for (size_t first = 0; first < bytes; first += ZERO_BYTES)
        gles_copy_bytes(job->zeros, array->buffer, first, MIN(ZERO_BYTES, bytes - first));
}
