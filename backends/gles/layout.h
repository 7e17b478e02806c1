// For the techniques that draw: decides which arrays are textures and which are buffers, shapes
// the textures, and allocates both.
#pragma once

#include "backends/gles/job.h"

bool gles_layout_arrays(GlesJob *job, const Caps *caps, GError **error);
// How many vertex attributes carry this binding of the step; 0 if the shader fetches it.
unsigned gles_attribute_count(const GlesJob *job, const Step *step, size_t binding);
