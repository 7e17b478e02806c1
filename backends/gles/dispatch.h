// Issues a plan's steps, and hands those with a shader to the technique.
#pragma once

#include "backends/gles/job.h"

bool gles_dispatch(Job *base, Dispatch *dispatch, GError **error);
// Issues the first `extent` invocations of a step.
void gles_issue(GlesJob *job, size_t step_index, size_t extent);
// The most points that one draw or submission may rasterise.
size_t gles_max_points(const GlesJob *job);
// Call it before each draw or dispatch, with its size. Flushes if enough has piled up before it.
void gles_flush_if_full(GlesJob *job, size_t work, size_t points);
