// For the techniques that draw: builds a step's program from the technique's two wrapper shaders.
// The stage that runs the kernel is these, in order; the other has only 1, 2 and 6:
//   1. the step's defines, and those that describe the layout of its arrays
//   2. shaders/types.glsl
//   3. shaders/store.glsl
//   4. shaders/load_attributes.glsl or shaders/load_texture.glsl, for each binding
//   5. the kernel
//   6. the wrapper, which has main()
#pragma once

#include "backends/gles/job.h"

char *gles_wrapper_defines(const GlesJob *job, const Step *step);
// `folder` holds wrapper.vert and wrapper.frag.
bool gles_wrapper_link(const GlesJob *job, const Step *step, const char *defines,
                       const char *folder, GlesProgram *program, GError **error);

// The shader outputs of one invocation, which are called out0, out1 and so on.
static inline unsigned gles_output_count(const GlesArray *target)
{
    return target->spec->group / target->channels;
}
