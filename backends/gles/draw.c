// The program, textures and render target of a pass that draws.
#include "backends/gles/draw.h"

void gles_begin_pass(const GlesPass *pass)
{
    gles_program_use(pass->program, pass->step);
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
void gles_end_pass(const GlesPass *pass)
{
    for (GLuint i = 0; i < MAX_BINDINGS && pass->step->bindings[i].array; i++) {
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(pass->job->arrays[pass->step->bindings[i].array].kind, 0);
    }
}

// A gather overwrites all that matters, so a tiling GPU need not load the old contents. Chromium
// then gives zeros for layered targets, with no error.
void gles_bind_page(const GlesPass *pass, size_t page)
{
    glBindFramebuffer(GL_FRAMEBUFFER, pass->target->framebuffers[page]);
    glUniform3ui(pass->program->target, pass->target->row_bits, pass->target->page_bits,
                 (GLuint)page);
    if (pass->step->kind == STEP_GATHER && !IN_BROWSER) {
        GLenum attachments[MAX_PLANES];
        for (unsigned plane = 0; plane < pass->target->planes; plane++)
            attachments[plane] = GL_COLOR_ATTACHMENT0 + plane;
        glInvalidateFramebuffer(GL_FRAMEBUFFER, (GLsizei)pass->target->planes, attachments);
    }
}
