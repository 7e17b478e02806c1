// Waiting for the device and reading and unbinding its buffers, which WebGL does in ways of its
// own.
#pragma once

#include "backends/gles/arrays.h"

// Each of these waits for the work issued so far. `written` is the array that this work writes
// last; it is NULL if there is none, or if the caller reads the result next.
void gles_finish(const GlesArray *written);
// After a glFlush, take a fence from before it: zink 22.3 returns early from gles_finish.
GLsync gles_fence(void);
void gles_wait(GLsync fence, const GlesArray *written);

// These take the first words of the buffer at GL_COPY_READ_BUFFER. A failure is a GL error.
void gles_read_words(uint32_t *output, size_t words);
const uint32_t *gles_map(size_t words); // may give NULL
void gles_unmap(const uint32_t *mapped);

// Makes a vertex attribute let go of its buffer. May change GL_ARRAY_BUFFER.
void gles_release_attribute(GLuint location);
