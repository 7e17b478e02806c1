// Preloaded into an exported program, this drops its draws and dispatches.
#include <GLES3/gl31.h>

void glDrawArrays(GLenum mode, GLint first, GLsizei count)
{
    (void)mode, (void)first, (void)count;
}

void glDispatchCompute(GLuint num_groups_x, GLuint num_groups_y, GLuint num_groups_z)
{
    (void)num_groups_x, (void)num_groups_y, (void)num_groups_z;
}
