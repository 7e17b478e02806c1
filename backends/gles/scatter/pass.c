// The scatter technique: the kernel runs in the vertex shader, and each invocation becomes a
// one-pixel point on the target texture. In a gather, point i lands on group i. In a scatter the
// kernel chooses the pixel, and blending adds the points that share one, or keeps the greatest.
// An input that is only streamed comes in as vertex attributes, and all else as textures.
#include "backends/gles/draw.h"

static void draw(G_GNUC_UNUSED const GlesPass *pass, G_GNUC_UNUSED size_t first, size_t count)
{
    glDrawArrays(GL_POINTS, 0, (GLsizei)count);
}

static void run_pass(const GlesPass *pass)
{
    GLsizei width = pass->target->width;
    size_t page_pixels = gles_page_pixels(pass->target);
    gles_begin_pass(pass);
    glViewport(0, 0, width, pass->target->height);
    glUniform2f(pass->program->pixel, 2 / (float)width, 2 / (float)pass->target->height);
    if (pass->step->blend != BLEND_NONE) {
        glEnable(GL_BLEND);
        glBlendEquation(pass->step->blend == BLEND_ADD ? GL_FUNC_ADD : GL_MAX);
    }
    for (size_t page = 0; page < pass->target->pages; page++) {
        gles_bind_page(pass, page);
        // A point that chooses its pixel may land on any page.
        if (pass->step->kind == STEP_SCATTER)
            gles_draw_points(pass, 0, pass->extent, draw);
        else
            gles_draw_points(pass, page * page_pixels, MIN((page + 1) * page_pixels, pass->extent),
                             draw);
    }
    glDisable(GL_BLEND);
    gles_end_pass(pass);
}

const GlesTechnique SCATTER_technique = {
    .kernel_stage = GL_VERTEX_SHADER,
    .caps = gles_render_caps,
    .create_arrays = gles_layout_arrays,
    .defines = gles_wrapper_defines,
    .link = gles_wrapper_link,
    .pass = run_pass,
    .before_prepare = gles_limit_draws,
};
