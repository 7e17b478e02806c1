// The fragment technique: the kernel runs in the fragment shader, and every array is a texture.
// A pass draws one triangle over the target, so each pixel is one invocation, and writes its group
// across the render targets. A target of several pages takes a draw for each, and a page with much
// work is drawn in bands of rows, so that no submission trips a GPU's watchdog.
#include "backends/gles/draw.h"

// llvmpipe clips the triangle into two, and shades the blocks on their shared edge twice. In a
// narrow target that would be every block, unless the viewport is far wider than it.
enum { NARROW_VIEWPORT = 1024 };

static void run_pass(const GlesPass *pass)
{
    size_t width = gles_row_pixels(pass->target);
    size_t page_pixels = gles_page_pixels(pass->target);
    uint64_t work = gles_invocation_work(pass);
    size_t max_rows = gles_submission_count(pass->job, work * width);
    gles_begin_pass(pass);
    for (size_t first = 0; first < pass->extent; first += page_pixels) {
        size_t pixels = MIN(page_pixels, pass->extent - first);
        size_t rows = div_up(pixels, width);
        size_t viewport = pass->target->is_narrow ? NARROW_VIEWPORT : MIN(width, pixels);
        gles_bind_page(pass, first / page_pixels);
        glUniform1ui(pass->program->first, (GLuint)first);
        for (size_t row = 0; row < rows; row += max_rows) {
            size_t height = MIN(max_rows, rows - row);
            glViewport(0, (GLint)row, (GLsizei)viewport, (GLsizei)height);
            gles_flush_if_full(pass->job, MIN(width, pixels) * height * work, 0);
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
    }
    gles_end_pass(pass);
}

const GlesTechnique FRAGMENT_technique = {
    .kernel_stage = GL_FRAGMENT_SHADER,
    .caps = gles_render_caps,
    .create_arrays = gles_layout_arrays,
    .defines = gles_wrapper_defines,
    .link = gles_wrapper_link,
    .pass = run_pass,
};
