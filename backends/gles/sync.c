#include "backends/gles/sync.h"

void gles_finish(G_GNUC_UNUSED const GlesArray *written)
{
    glFinish();
}

GLsync gles_fence(void)
{
    return glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

void gles_wait(GLsync fence, G_GNUC_UNUSED const GlesArray *written)
{
    while (glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, UINT32_MAX) == GL_TIMEOUT_EXPIRED)
        continue;
    glDeleteSync(fence);
}

void gles_read_words(uint32_t *output, size_t words)
{
    const uint32_t *mapped = gles_map(words);
    if (!mapped)
        return;
    memcpy(output, mapped, words * sizeof *output);
    gles_unmap(mapped);
}

const uint32_t *gles_map(size_t words)
{
    return glMapBufferRange(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)(words * sizeof(uint32_t)),
                            GL_MAP_READ_BIT);
}

void gles_unmap(G_GNUC_UNUSED const uint32_t *mapped)
{
    glUnmapBuffer(GL_COPY_READ_BUFFER);
}

void gles_release_attribute(GLuint location)
{
    glBindVertexBuffer(location, 0, 0, 0);
}
