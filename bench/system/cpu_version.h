// A user's own C: the command compiles it once, and each worker loads that.
#pragma once

#include "bench/input/user_kernel/kernel_files.h"

// Both do nothing for a kernel without --cpu.

// Sets `library`, which lasts as long as this process. `files` may be NULL.
bool cpu_version_compile(KernelFiles *files, GError **error);
// Sets the functions of the kernel's `cpu`.
bool cpu_version_load(KernelFiles *files, const char *library, GError **error);
