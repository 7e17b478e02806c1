// Issues the GL calls of one step.
#include "backends/gles/internal.h"

typedef struct {
    GlesJob *job;
    const Step *step;
    const GlesProgram *program;
    GlesArray *target;
    size_t extent;
    size_t work; // of one invocation
} Pass;

// Tiling GPUs hold all the geometry of a render pass in a bounded buffer. A software rasteriser
// can start on a few points while the next are set up, and they stay in its cache.
static size_t most_points(const GlesJob *job)
{
    return job->software ? 2048 : 1 << 20;
}

// Bounds each submission for GPU watchdogs, and each render pass's geometry for tiling GPUs.
// It comes before a draw, since zink 22.3 never signals a fence that directly follows a flush.
void gles_account(GlesJob *job, size_t work, size_t points)
{
    if (job->unflushed_work >= SUBMISSION_WORK || job->unflushed_points >= most_points(job)) {
        glFlush();
        job->unflushed_work = job->unflushed_points = 0;
    }
    job->unflushed_work += work;
    job->unflushed_points += points;
}

static void bind_textures(const Pass *pass)
{
    for (GLuint i = 0; i < MAX_BINDINGS && pass->step->bindings[i].array; i++) {
        if (gles_attribute_count(pass->job, pass->step, i))
            continue;
        GlesArray *array = &pass->job->arrays[pass->step->bindings[i].array];
        glActiveTexture(GL_TEXTURE0 + i);
        gles_refresh_texture(array);
        glBindTexture(array->kind, array->texture);
        glUniform2ui(pass->program->shapes[i], array->row_bits, array->page_bits);
        glUniform2f(pass->program->steps[i], 1 / (float)array->width, 1 / (float)array->height);
    }
}

// llvmpipe makes a vertex shader wait for what was rendered to a texture only when it is bound
// anew. Left bound, a texture that is then cleared or drawn to may be read too early.
static void unbind_textures(const Pass *pass)
{
    for (GLuint i = 0; i < MAX_BINDINGS && pass->step->bindings[i].array; i++) {
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(pass->job->arrays[pass->step->bindings[i].array].kind, 0);
    }
}

// Points the attributes at invocation `first`, and returns how many there are.
static GLuint bind_attributes(const Pass *pass, size_t first)
{
    GLuint location = 0;
    for (size_t i = 0; i < MAX_BINDINGS && pass->step->bindings[i].array; i++) {
        const Binding *binding = &pass->step->bindings[i];
        size_t stride = binding->stream * sizeof(uint32_t);
        for (size_t k = 0; k < gles_attribute_count(pass->job, pass->step, i); k++) {
            uintptr_t offset = first * stride + k * 4 * sizeof(uint32_t);
            glBindBuffer(GL_ARRAY_BUFFER, pass->job->arrays[binding->array].buffer);
            glVertexAttribIPointer(location, (GLint)MIN(binding->stream, 4), GL_UNSIGNED_INT,
                                   (GLsizei)stride,
                                   (const void *)offset); // NOLINT(performance-no-int-to-ptr)
            glEnableVertexAttribArray(location++);
        }
    }
    return location;
}

// A buffer left bound here would make it an error to capture into it later.
static void unbind_attributes(GLuint count)
{
    for (GLuint location = 0; location < count; location++) {
        glDisableVertexAttribArray(location);
        glBindVertexBuffer(location, 0, 0, 0);
    }
    glBindBuffer(GL_ARRAY_BUFFER, 0);
}

static GLuint captured_buffers(const GlesArray *target)
{
    return target->spec->separate ? target->spec->fields : 1;
}

static void begin_capture(const GlesArray *target, size_t first, size_t count)
{
    size_t bytes = target->spec->group / captured_buffers(target) * sizeof(uint32_t);
    for (GLuint i = 0; i < captured_buffers(target); i++)
        glBindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, i, target->field_buffers[i],
                          (GLintptr)(first * bytes), (GLsizeiptr)(count * bytes));
    glBeginTransformFeedback(GL_POINTS);
}

static void draw_vertices(const Pass *pass, size_t first, size_t end)
{
    bool captured = pass->job->backend == BACKEND_FEEDBACK;
    size_t most = MIN(pass->job->device->max_draw_vertices[pass->job->backend],
                      div_up(SUBMISSION_WORK, pass->work));
    if (!captured)
        most = MIN(most, most_points(pass->job));
    GLuint attributes = 0;
    for (; first < end; first += most) {
        size_t count = MIN(most, end - first);
        gles_account(pass->job, count * pass->work, captured ? 0 : count);
        attributes = bind_attributes(pass, first);
        glUniform1ui(pass->program->first, (GLuint)first);
        if (captured)
            begin_capture(pass->target, first, count);
        glDrawArrays(GL_POINTS, 0, (GLsizei)count);
        if (captured)
            glEndTransformFeedback();
    }
    unbind_attributes(attributes);
}

static void feedback_pass(const Pass *pass)
{
    glBindFramebuffer(GL_FRAMEBUFFER, pass->job->device->no_target);
    glEnable(GL_RASTERIZER_DISCARD);
    draw_vertices(pass, 0, pass->extent);
    glDisable(GL_RASTERIZER_DISCARD);
    for (GLuint i = 0; i < captured_buffers(pass->target); i++)
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, i, 0);
}

// A gather overwrites all that matters, so a tiling GPU need not load the old contents.
static void bind_page(const Pass *pass, size_t page)
{
    glBindFramebuffer(GL_FRAMEBUFFER, pass->target->framebuffers[page]);
    glUniform3ui(pass->program->target, pass->target->row_bits, pass->target->page_bits,
                 (GLuint)page);
    if (pass->step->kind == STEP_GATHER) {
        GLenum attachments[8];
        for (unsigned plane = 0; plane < pass->target->planes; plane++)
            attachments[plane] = GL_COLOR_ATTACHMENT0 + plane;
        glInvalidateFramebuffer(GL_FRAMEBUFFER, (GLsizei)pass->target->planes, attachments);
    }
}

static void fragment_pass(const Pass *pass)
{
    size_t width = gles_row_places(pass->target);
    size_t page_places = gles_page_places(pass->target);
    size_t most_rows = div_up(SUBMISSION_WORK, pass->work * width);
    for (size_t first = 0; first < pass->extent; first += page_places) {
        size_t places = MIN(page_places, pass->extent - first);
        size_t rows = div_up(places, width);
        bind_page(pass, first / page_places);
        glUniform1ui(pass->program->first, (GLuint)first);
        for (size_t row = 0; row < rows; row += most_rows) {
            size_t height = MIN(most_rows, rows - row);
            glViewport(0, (GLint)row, (GLsizei)MIN(width, places), (GLsizei)height);
            gles_account(pass->job, MIN(width, places) * height * pass->work, 0);
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
    }
}

static void point_pass(const Pass *pass)
{
    GLsizei width = pass->target->width;
    size_t page_places = gles_page_places(pass->target);
    glViewport(0, 0, width, pass->target->height);
    glUniform2f(pass->program->pixel, 2 / (float)width, 2 / (float)pass->target->height);
    if (pass->step->blend != BLEND_NONE) {
        glEnable(GL_BLEND);
        glBlendEquation(pass->step->blend == BLEND_ADD ? GL_FUNC_ADD : GL_MAX);
    }
    for (size_t page = 0; page < pass->target->pages; page++) {
        bind_page(pass, page);
        // A point that places itself may land on any page.
        if (pass->step->kind == STEP_SCATTER)
            draw_vertices(pass, 0, pass->extent);
        else
            draw_vertices(pass, page * page_places, MIN((page + 1) * page_places, pass->extent));
    }
    glDisable(GL_BLEND);
}

static void shader_pass(const Pass *pass)
{
    gles_program_use(pass->program, pass->step);
    bind_textures(pass);
    if (pass->job->backend == BACKEND_FRAGMENT)
        fragment_pass(pass);
    else if (pass->job->backend == BACKEND_FEEDBACK)
        feedback_pass(pass);
    else
        point_pass(pass);
    unbind_textures(pass);
}

void gles_copy_bytes(GLuint source, GLuint target, size_t offset, size_t bytes)
{
    glBindBuffer(GL_COPY_READ_BUFFER, source);
    glBindBuffer(GL_COPY_WRITE_BUFFER, target);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, (GLintptr)offset,
                        (GLsizeiptr)bytes);
    glBindBuffer(GL_COPY_READ_BUFFER, 0);
    glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
}

void gles_issue(GlesJob *job, size_t step_index, size_t extent)
{
    const Step *step = plan_step_at(job->base.plan, step_index);
    GlesArray *target = &job->arrays[step->target];
    if (step->kind == STEP_SUBMIT) {
        glFlush();
        return;
    }
    if (step->kind == STEP_READBACK) {
        gles_read(job, target, job->read_back, target->spec->words);
        return;
    }
    if (step->kind == STEP_COMPUTE) {
        gles_compute_dispatch(job, step_index, extent);
    } else if (step->kind == STEP_CLEAR && job->zeros) {
        gles_compute_clear(job, target);
    } else if (step->kind == STEP_CLEAR) {
        gles_fill(target, 0);
    } else if (step->kind == STEP_COPY) {
        gles_copy_bytes(job->arrays[step->bindings[0].array].buffer, target->buffer, 0,
                        target->spec->words * sizeof(uint32_t));
    } else {
        size_t work = div_up(step_work(job->base.plan, step), step->extent);
        shader_pass(&(Pass){job, step, job->programs[step_index], target, extent, work});
    }
    target->texture_stale = target->buffer && target->texture;
}
