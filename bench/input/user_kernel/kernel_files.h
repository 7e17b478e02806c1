// A user's own kernel with its arrays, from the command line.
#pragma once

#include "kernels/map/custom/custom.h"
#include "reports/model/arena.h"

typedef struct {
    UserKernel kernel;
    GStrv words;      // the options that it was read from, as names and values in turn
    const char *hash; // of its text and its inputs; interned
    GPtrArray *notes; // a sentence for each thing that reading its files lost
    // Its --cpu file once that is compiled, and a hash of the code; interned, or NULL.
    const char *library, *library_hash;

    GArray *input_words;
    GPtrArray *taken_columns; // each --columns that a table has used
    GHashTable *names;        // what each means
    Arena *arena;
} KernelFiles;

// The order of the options matters only between --kernel and --output.
KernelFiles *kernel_files_load(GStrv words, GError **error);
void kernel_files_free(KernelFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KernelFiles, kernel_files_free)

bool kernel_within_limits(const UserKernel *kernel, size_t size);
// Fails if its arrays do not go together at the problem's size, or are past a limit.
bool kernel_check_shapes(const Problem *problem, GError **error);
