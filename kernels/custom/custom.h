// map kernel: a user's own function of an index, wrapped for every backend.
#pragma once

#include "kernels/workload.h"

enum {
    MAX_USER_INPUTS = 8,
    MAX_USER_VALUES = 32,
    MAX_RANK = 3,
    // The user's first line has this number plus 1, which tells it apart in any driver's log.
    USER_LINE_BASE = 1000000,
};

// The embedded file that stands where the user's text goes.
#define USER_SHADER "custom/user.glsl"

typedef struct {
    const char *name;
    ElementType type;
    size_t sides[MAX_RANK];   // x first, and 1 for the axes that it lacks
    size_t offset;            // of an input, among all the input words
    const uint32_t *expected; // of an output; may be NULL
} UserArray;

typedef struct {
    const char *name;
    ElementType type;
    uint32_t word;
} UserValue;

// Each list ends at the first without a name.
struct UserKernel {
    const char *path, *text;
    UserArray inputs[MAX_USER_INPUTS + 1], outputs[MAX_FIELDS + 1];
    UserValue values[MAX_USER_VALUES + 1];
    size_t sides[MAX_RANK], rank; // of the outputs
    const uint32_t *words;        // the inputs, end to end
    size_t word_count;
    double tolerance;
};

unsigned kernel_output_count(const UserKernel *kernel);
// Its declarations and its own text, which tell one kernel from another. The caller frees it.
char *kernel_identity(const UserKernel *kernel);
// The kernel as GLSL that defines gather(), for `n` elements. The caller frees it.
char *kernel_source(const UserKernel *kernel, size_t n);
// A driver's log with the user's file and line in place of its own numbers, or NULL if it names
// none of those lines.
char *kernel_locate_errors(const UserKernel *kernel, const char *log);

// A reference whose parts are `outputs`, by the kernel's tolerance. An entry may be NULL.
void kernel_reference(const UserKernel *kernel, size_t n, const uint32_t *const *outputs,
                      Reference *reference);

extern const Variant kernel_variants[];
const char *kernel_pick(const Problem *problem, const Caps *caps);
// The built-in kernel through which `check` covers all this.
UserKernel stencil_kernel(size_t n);
