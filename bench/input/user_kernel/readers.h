// Each option of a user's kernel has a function that reads its value.
#pragma once

#include "bench/errors.h"
#include "bench/input/user_kernel/kernel_files.h"

typedef bool KernelReader(KernelFiles *files, const char *text, GError **error);

KernelReader read_pass, read_output, read_feed, read_reduction, read_value; // passes.c
KernelReader read_input, read_shape, read_expected, check_columns_taken;    // arrays.c
KernelReader read_cpu;                                                      // names.c

// Splits NAME[:TYPE][=REST]. What is left out leaves `type` as it was, and `rest` NULL.
bool split_name(const char *text, const char **name, ElementType *type, const char **rest,
                GError **error);
bool reserve_name(KernelFiles *files, const char *name, const char *meaning, GError **error);
// Checks that an option may give this name, and reserves it. An array that passes call also has a
// name for its size.
bool claim_name(KernelFiles *files, const char *option, const char *name, bool is_called,
                GError **error);
// For an option that names it.
UserOutput *find_output(KernelFiles *files, const char *option, const char *name, GError **error);
