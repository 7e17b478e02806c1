// Allocates a plan's arrays and compiles its shaders, and frees them again.
#pragma once

#include "backends/gles/job.h"

Job *gles_prepare(Device *base, const Caps *caps, Plan *plan, GError **error);
void gles_release(Job *base);
void gles_shader_files(Job *base, size_t step, GHashTable *files);
