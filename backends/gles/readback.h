// Reads buffers and textures back to the host, in natural order.
#pragma once

#include "backends/gles/job.h"

bool gles_readback(Job *base, uint32_t *output, GError **error);
void gles_read(const GlesJob *job, const GlesArray *array, uint32_t *output, size_t words);
// Waits for the fence, and deletes it.
void gles_wait(GLsync fence);
