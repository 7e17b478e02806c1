// Passes that are written once, as a gather, for every GPU backend; and the ends of frames.
#pragma once

#include "kernels/common/arrays.h"

// An array for add_gather to write: whole groups, of which the first `words` words matter.
static inline PlanArray gathered(const char *name, size_t words, unsigned group)
{
    return (PlanArray){.name = name, .words = round_up(words, group), .group = group};
}

// Adds a step whose shader includes common/gather/gather.glsl, and returns its target. It may bind
// `values`, then `other`, and then `third`.
ArrayId add_gather(const Build *build, Step step);

// Ends one of a problem's steps as its `submit` says. `state` is what a readback reads.
void end_frame(const Build *build, ArrayId state);
