// The transform feedback technique: the kernel runs in the vertex shader, with the rasteriser off.
// A pass draws one point for each invocation, and captures its outputs into the target's buffer:
// interleaved, or each field into a buffer of its own. A stream comes in as vertex attributes. A
// buffer that a later pass reads at random is first copied to a texture (gles_refresh_texture).
#include "backends/gles/draw.h"

static Caps get_caps(const GlesDevice *device)
{
    Caps caps = device->caps;
    caps.max_group = MIN(device->max_feedback_words, 64);
    return caps;
}

static bool link_program(const GlesJob *job, const Step *step, const char *defines,
                         GlesProgram *program, GError **error)
{
    const GlesArray *target = &job->arrays[step->target];
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < target->outputs; i++)
        g_ptr_array_add(names, g_strdup_printf("out%u", i));
    glTransformFeedbackVaryings(
        program->name, (GLsizei)names->len, (const GLchar *const *)names->pdata,
        target->spec->separate ? GL_SEPARATE_ATTRIBS : GL_INTERLEAVED_ATTRIBS);
    return gles_wrapper_link(job, step, defines, program, error);
}

// softpipe 22.3 rewinds only the first buffer here, so there a separate capture is right only once.
// `check` reports it. A new feedback object for each pass would avoid it, but adds GL calls.
static void capture(const GlesPass *pass, size_t first, size_t count)
{
    const GlesArray *target = pass->target;
    size_t bytes = target->spec->group / gles_buffer_count(target) * sizeof(uint32_t);
    for (GLuint i = 0; i < gles_buffer_count(target); i++)
        glBindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, i, target->buffers[i],
                          (GLintptr)(first * bytes), (GLsizeiptr)(count * bytes));
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, (GLsizei)count);
    glEndTransformFeedback();
}

static void run_pass(const GlesPass *pass)
{
    gles_begin_pass(pass);
    glBindFramebuffer(GL_FRAMEBUFFER, pass->job->device->no_target);
    glEnable(GL_RASTERIZER_DISCARD);
    gles_draw_points(pass, 0, pass->extent, capture);
    glDisable(GL_RASTERIZER_DISCARD);
    for (GLuint i = 0; i < gles_buffer_count(pass->target); i++)
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, i, 0);
    gles_end_pass(pass);
}

const GlesTechnique FEEDBACK_technique = {
    .kernel_stage = GL_VERTEX_SHADER,
    .writes_buffers = true,
    .caps = get_caps,
    .create_arrays = gles_layout_arrays,
    .defines = gles_wrapper_defines,
    .link = link_program,
    .pass = run_pass,
    .before_prepare = gles_limit_draws,
};
