// For the techniques that run the kernel in the vertex shader: the attributes of a draw, and how
// many vertices it may have.
#pragma once

#include "backends/gles/job.h"

// A technique's `before_prepare`. Sets the device's max_draw_vertices for it.
void gles_limit_draws(GlesDevice *device, BackendId backend, Plan *plan);
// For one draw, when each vertex does this much work.
size_t gles_max_vertices(const GlesJob *job, size_t work);
// Makes vertex 0 of the next draw invocation `first`. Returns how many attributes it enabled.
GLuint gles_bind_vertices(const GlesPass *pass, size_t first);
void gles_unbind_vertices(GLuint count);
