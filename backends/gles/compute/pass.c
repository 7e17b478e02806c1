// The compute technique: runs the Vulkan backend's plans and kernels as GLES 3.1 compute shaders.
// Every array is a buffer, which a step binds as a storage buffer, a buffer texture or an image.
// A pass is one glDispatchCompute, direct or indirect, and then a memory barrier.
#include "backends/gles/compute/compute.h"
#include "backends/source.h"

// Every way in which a later step, or the host, may use what a shader wrote.
#define BUFFER_BARRIERS                                                                            \
    (GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |                                \
     GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT)

static Caps get_caps(const GlesDevice *device)
{
    return gles_compute(device)->caps;
}

static char *get_defines(G_GNUC_UNUSED const GlesJob *job, const Step *step)
{
    return g_strdup(step->macros);
}

static bool link_program(const GlesJob *job, const Step *step, const char *defines,
                         GlesProgram *program, GError **error)
{
    program->sources[STAGE_COMPUTE] =
        g_strconcat(gles_compute(job->device)->preamble, defines,
                    source_expanded("gles/compute/prelude.glsl"), step->body, NULL);
    return gles_program_link(program, step, error);
}

static void bind(const GlesPass *pass, GLuint index)
{
    const GlesJob *job = pass->job;
    const Binding *binding = &pass->step->bindings[index];
    GLuint view = ((const GlesComputeJob *)job->technique_data)->views[pass->index][index];
    if (binding->view == VIEW_BUFFER) {
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, index, job->arrays[binding->array].buffers[0],
                          (GLintptr)(binding->offset * sizeof(uint32_t)),
                          (GLsizeiptr)binding_bytes(job->base.plan, binding));
    } else if (binding->view == VIEW_QUADS) {
        glActiveTexture(GL_TEXTURE0 + MAX_BINDINGS + index);
        glBindTexture(GL_TEXTURE_BUFFER_EXT, view);
    } else {
        glBindImageTexture(index, view, 0, GL_FALSE, 0, GL_READ_WRITE,
                           gles_view_format(binding->view));
    }
}

static void launch(const GlesPass *pass)
{
    const GlesJob *job = pass->job;
    ArrayId from = pass->step->extent_from;
    // At a program's first run, which only finishes compiling it, nothing has written that array.
    if (!from || !pass->program->has_run) {
        glDispatchCompute((GLuint)pass->extent, 1, 1);
    } else if (plan_knows_extent(job->base.plan, pass->index)) {
        glDispatchCompute((GLuint)MIN(job->read_back[0], pass->extent), 1, 1);
    } else {
        glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, job->arrays[from].buffers[0]);
        glDispatchComputeIndirect(0);
    }
}

static void run_pass(const GlesPass *pass)
{
    gles_flush_if_full(pass->job, step_work(pass->job->base.plan, pass->step), 0);
    gles_program_use(pass->program, pass->step);
    for (GLuint i = 0; i < MAX_BINDINGS && pass->step->bindings[i].array; i++)
        bind(pass, i);
    launch(pass);
    glMemoryBarrier(BUFFER_BARRIERS);
}

const GlesTechnique GLES_COMPUTE_technique = {
    .caps = get_caps,
    .create_arrays = gles_compute_arrays_create,
    .defines = get_defines,
    .link = link_program,
    .pass = run_pass,
    .open = gles_compute_open,
    .clear = gles_compute_clear,
    .release = gles_compute_arrays_destroy,
};
