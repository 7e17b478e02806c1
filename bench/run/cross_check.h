// With no reference, backends can still be held against each other.
#pragma once

#include "bench/process/interleaved_timing.h"

// Has each of the first `count` entrants leave its output in a new folder, which it returns.
char *agreement_prepare(GArray *entrants, unsigned count, GError **error);
// Fails each unchecked case that does not agree with most of them, and removes the folder.
void agreement_judge(const char *folder, const Case *rivals, unsigned count, GArray *entrants);
// A kernel that no driver takes is bad input, and no finding about the device.
bool compiles_somewhere(const UserKernel *kernel, const GArray *entrants, unsigned count,
                        GError **error);
