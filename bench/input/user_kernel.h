// A user's own kernel with its arrays, from the command line.
#pragma once

#include "kernels/map/custom/custom.h"
#include "reports/model/arena.h"

typedef struct {
    UserKernel kernel;
    GStrv words;      // the options that it was read from, as names and values in turn
    const char *hash; // of its text and its inputs; interned
    GPtrArray *notes; // a sentence for each thing that reading its files lost

    GArray *input_words;
    GHashTable *names; // what each means
    Arena *arena;
} KernelFiles;

// `words` starts with --kernel, and has its options in the order in which --help lists them.
KernelFiles *kernel_files_load(GStrv words, GError **error);
void kernel_files_free(KernelFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KernelFiles, kernel_files_free)
