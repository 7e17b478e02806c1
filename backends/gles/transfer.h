// Writes words into buffers and textures: from the host, and from one to the other.
#pragma once

#include "backends/gles/job.h"

bool gles_upload(Job *base, const uint32_t *const *inputs, GError **error);
bool gles_poison(Job *base, ArrayId id, uint32_t word, GError **error);
void gles_fill(const GlesArray *array, uint32_t word);
// Copies the array's buffer to its texture, if that is stale.
void gles_refresh_texture(GlesArray *array);
// Copies the start of one buffer to an offset in another.
void gles_copy_bytes(GLuint source, GLuint target, size_t offset, size_t bytes);
