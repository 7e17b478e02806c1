// map kernel: a user's own function of an index, wrapped for every backend.
#pragma once

#include "kernels/op.h"

enum {
    MAX_USER_INPUTS = 8,
    MAX_USER_VALUES = 32,
    MAX_RANK = 3,
    LOOP_CAP_MARK = 0x5CA99ED5, // see kernel_loop_probe
};

// The embedded file that stands where the user's text goes.
#define USER_SHADER "map/custom/user.glsl"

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
    const char *path, *text; // lines end in a bare line feed
    const char *glsl;        // this and has_loop come from kernel_translate
    bool has_loop;
    UserArray inputs[MAX_USER_INPUTS + 1], outputs[MAX_FIELDS + 1];
    UserValue values[MAX_USER_VALUES + 1];
    size_t sides[MAX_RANK], rank; // of the outputs
    const uint32_t *words;        // the inputs, end to end
    size_t word_count;
    double tolerance;
};

unsigned kernel_output_count(const UserKernel *kernel);
// Makes `text` into GLSL that means the same on every backend, or fails with the file and line.
bool kernel_translate(UserKernel *kernel, GError **error);
// Whether two texts are the same but for layout, comments and macros.
bool kernel_texts_agree(const char *a, const char *b);

// The caller frees each of these strings.

// Why an input, output or constant cannot have this name, or NULL.
char *kernel_refuse_name(const char *name, bool is_input);
// Its declarations and its own text, which tell one kernel from another.
char *kernel_identity(const UserKernel *kernel);
// The shader file `wrapper` with the translated kernel in it, for `n` elements.
char *kernel_source(const UserKernel *kernel, const char *wrapper, size_t n);
// The translated kernel's first error as GLSL ES 3.00, or NULL; see source_errors.
char *kernel_errors(const UserKernel *kernel);
// A log's first error with the user's file, line and names, or NULL if it names no such line.
char *kernel_locate_errors(const UserKernel *kernel, const char *log);

// A reference whose parts are `outputs`, by the kernel's tolerance. An entry may be NULL.
void kernel_reference(const UserKernel *kernel, size_t n, const uint32_t *const *outputs,
                      Reference *reference);

extern const Variant kernel_variants[];
const char *kernel_pick(const Problem *problem, const Caps *caps);
// A plan that runs a kernel with loops, and leaves LOOP_CAP_MARK in its first output wherever the
// driver ended one early. It is apart from the timed plans, which so carry no test.
Plan *kernel_loop_probe(const Problem *problem, const Caps *caps);
// The built-in kernel through which `check` covers all this.
UserKernel stencil_kernel(size_t n);
