// What the files of the compute technique share.
#pragma once

#include "backends/gles/job.h"

// device.c
typedef struct {
    Caps caps;
    const char *preamble; // the version and the extensions, for each shader; interned
    PFNGLTEXBUFFERRANGEEXTPROC view_range;
} GlesCompute;

// Returns a new GlesCompute.
void *gles_compute_open(GlesDevice *device);

static inline const GlesCompute *gles_compute(const GlesDevice *device)
{
    return device->technique_data[BACKEND_GLES_COMPUTE];
}

// arrays.c
// A job's technique_data.
typedef struct {
    GLuint zeros;                 // the buffer that clears copy from
    GLuint views[][MAX_BINDINGS]; // by step and binding: a buffer texture, or 0
} GlesComputeJob;

static inline GLenum gles_view_format(View view)
{
    return view == VIEW_WORD_IMAGE ? GL_R32UI : GL_RGBA32UI;
}

bool gles_compute_arrays_create(GlesJob *job, GError **error);
void gles_compute_arrays_destroy(GlesJob *job);
void gles_compute_clear(const GlesJob *job, const GlesArray *array);
