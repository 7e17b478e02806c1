// A user's own kernel with its arrays, from the command line.
#pragma once

#include "bench/cases/case.h"
#include "kernels/map/custom/custom.h"

typedef struct {
    char *path, *shape, *tolerance;
    GStrv values, outputs, expected;
} KernelOptions;

void kernel_options_add(GOptionContext *context, KernelOptions *options);
void kernel_options_clear(KernelOptions *options);
bool kernel_options_given(const KernelOptions *options);
// The options, with `inputs`, as names and values in turn. The caller frees them.
GStrv kernel_options_words(const KernelOptions *options, GStrv inputs);

// Reads the files that `words` name, and makes `c` a case of that kernel. A process has one
// kernel, which it keeps. A worker passes no `notes`, and skips the trial compilation that its
// parent has made.
bool user_kernel_load(GStrv words, Case *c, GPtrArray *notes, GError **error);
// The words that it was loaded from.
GStrv user_kernel_words(const UserKernel *kernel);
