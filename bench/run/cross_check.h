// A user's kernel may have no reference, but its backends can still be held against each other.
#pragma once

#include "bench/process/interleaved_timing.h"

// Has each case of the batch leave its output in a new folder, which it returns.
char *cross_check_prepare(Batch *batch, GError **error);
// Fails each unchecked one of those that does not agree with most, and removes the folder. A kernel
// that no driver compiles is bad input and no finding about the device, so that is an error.
bool cross_check_judge(Batch *batch, unsigned count, const char *folder, GError **error);
