// The arrays of a user's kernel, as .npy files named for them.
#pragma once

#include "kernels/map/custom/custom.h"

// Only those that are generated; the others are the user's own files.
bool kernel_dump_inputs(const Problem *problem, const uint32_t *words, const char *folder,
                        GError **error);
// Those that are read back.
bool kernel_dump_outputs(const Problem *problem, const uint32_t *result, const char *folder,
                         GError **error);
