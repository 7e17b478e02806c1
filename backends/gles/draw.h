// For the techniques that draw: the program, textures and render target of a pass.
#pragma once

#include "backends/gles/job.h"

// Makes the program current, and binds the textures that it reads.
void gles_begin_pass(const GlesPass *pass);
void gles_end_pass(const GlesPass *pass);
// Makes one page of the pass's target the framebuffer.
void gles_bind_page(const GlesPass *pass, size_t page);

// Roughly the words that one invocation touches.
static inline size_t gles_invocation_work(const GlesPass *pass)
{
    return div_up(step_work(pass->job->base.plan, pass->step), pass->step->extent);
}
