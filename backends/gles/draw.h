// What the three techniques that draw have in common.
#pragma once

#include "backends/gles/job.h"

// draw.c
// Makes the program current, and binds the textures that it reads.
void gles_begin_pass(const GlesPass *pass);
void gles_end_pass(const GlesPass *pass);
// Makes one page of the pass's target the framebuffer.
void gles_bind_page(const GlesPass *pass, size_t page);

// layout.c
bool gles_layout_arrays(GlesJob *job, GError **error);
// How many vertex attributes carry this binding of the step; 0 if the shader fetches it.
unsigned gles_attribute_count(const GlesJob *job, const Step *step, size_t binding);

// vertices.c
// A technique's `before_prepare`. Sets the device's max_draw_vertices for it.
void gles_limit_draws(GlesDevice *device, BackendId backend, Plan *plan);
// Makes the GL calls that draw `count` points, of which vertex 0 is invocation `first`.
typedef void GlesDraw(const GlesPass *pass, size_t first, size_t count);
// Runs the invocations from `first` up to `end`, in as many draws as they need.
void gles_draw_points(const GlesPass *pass, size_t first, size_t end, GlesDraw *draw);

// wrapper.c
char *gles_wrapper_defines(const GlesJob *job, const Step *step);
// The wrappers are in the folder that has the backend's name.
bool gles_wrapper_link(const GlesJob *job, const Step *step, const char *defines,
                       GlesProgram *program, GError **error);

// Roughly the words that one invocation touches.
static inline uint64_t gles_invocation_work(const GlesPass *pass)
{
    size_t extent = pass->step->extent;
    return (step_work(pass->job->base.plan, pass->step) + extent - 1) / extent;
}

// How many pieces of this much work fill one submission.
static inline size_t gles_submission_count(const GlesJob *job, uint64_t work)
{
    return div_up(job_submission_work(&job->base), (size_t)MIN(work, SUBMISSION_WORK));
}
