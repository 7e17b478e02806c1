// For compute shaders every array is a buffer, and each view of one is a buffer texture.
#pragma once

#include "backends/gles/job.h"

// A job's technique_data.
typedef struct {
    GLuint zeros;                 // the buffer that clears copy from
    GLuint views[][MAX_BINDINGS]; // by step and binding: a buffer texture, or 0
} GlesComputeJob;

static inline GLenum gles_view_format(View view)
{
    return view == VIEW_WORD_IMAGE ? GL_R32UI : GL_RGBA32UI;
}

bool gles_compute_arrays_create(GlesJob *job, const Caps *caps, GError **error);
void gles_compute_arrays_destroy(GlesJob *job);
void gles_compute_clear(const GlesJob *job, const GlesArray *array);
