// map kernel: a user's own functions of an index, wrapped for every backend.
#pragma once

#include "kernels/op.h"

enum {
    MAX_USER_PASSES = 16,
    MAX_USER_INPUTS = 8,
    MAX_USER_OUTPUTS = MAX_USER_PASSES * MAX_FIELDS,
    MAX_USER_ARRAYS = MAX_USER_INPUTS + MAX_USER_OUTPUTS,
    MAX_USER_VALUES = 32,
    MAX_RANK = 3,
};

// The embedded file that stands where the user's text goes.
#define USER_SHADER "map/custom/user.glsl"
#define CPU_ENTRY "gpgpu_bench_run"

typedef struct {
    size_t sides[MAX_RANK]; // x first, and 1 for the axes that it lacks; 0 follows from the size
    size_t rank;
} UserShape;

typedef struct {
    const char *name;
    ElementType type;
    bool is_generated; // then its shape and offset follow from the size; see kernel_input
    UserShape shape;
    size_t offset;    // among all the input words
    const char *feed; // the output that takes its place after each step, or NULL
} UserInput;

typedef struct {
    const char *name;
    ElementType type;
    unsigned pass;
    const Op *reduction;      // may be NULL
    const uint32_t *expected; // may be NULL
    UserShape expected_shape;
} UserOutput;

typedef struct {
    const char *name;
    ElementType type;
    uint32_t word;
} UserValue;

typedef struct {
    const char *path, *text; // lines end in a bare line feed
    const char *glsl;        // this and has_loop come from kernel_translate
    bool has_loop;
} UserPass;

// The function CPU_ENTRY. `arrays` are the inputs, and then the outputs.
typedef void CpuEntry(void *const *arrays, const size_t *sides, int steps);
typedef void CpuTask(const void *data, uint32_t *output);

// The same job in the user's C.
typedef struct {
    const char *path; // NULL if there is none
    // A worker sets these two.
    CpuEntry *entry;
    // Runs a task where it can do no harm, on zeroed words. Returns how it failed, or NULL.
    char *(*isolate)(CpuTask *task, const void *data, uint32_t *output, size_t words);
} CpuVersion;

struct UserKernel {
    UserPass passes[MAX_USER_PASSES];
    unsigned pass_count;
    // Each list ends at the first without a name. Outputs are in the order of their passes.
    UserInput inputs[MAX_USER_INPUTS + 1];
    UserOutput outputs[MAX_USER_OUTPUTS + 1];
    UserValue values[MAX_USER_VALUES + 1];
    UserShape shape;       // of the outputs
    const uint32_t *words; // the inputs that come from files, end to end
    size_t word_count;
    double tolerance;
    CpuVersion cpu;
};

// arrays.c

static inline size_t shape_count(UserShape shape)
{
    return shape.sides[0] * shape.sides[1] * shape.sides[2];
}

// Whether its shape follows from the size.
static inline bool kernel_sweeps(const UserKernel *kernel)
{
    return shape_count(kernel->shape) == 0;
}

static inline bool kernel_reads_back(const UserKernel *kernel, const UserOutput *output)
{
    return output->pass == kernel->pass_count - 1 || output->expected;
}

bool kernel_generates(const UserKernel *kernel);
// Whether some input is fed by that output, or with NULL by any.
bool kernel_feeds(const UserKernel *kernel, const UserOutput *output);
// The end of the list if there is none.
const UserOutput *kernel_output(const UserKernel *kernel, const char *name);
// The first of a pass.
const UserOutput *kernel_pass_outputs(const UserKernel *kernel, unsigned pass);
// The least that the kernel can have with n elements or more.
UserShape kernel_shape(const Problem *problem);
UserShape kernel_output_shape(const Problem *problem, const UserOutput *output);
// With its shape and offset at this size.
UserInput kernel_input(const Problem *problem, const UserInput *input);
size_t kernel_input_words(const Problem *problem);
// The result is the outputs that are read back, end to end. These give one's words and its place
// in that; with NULL, the place is the end.
size_t kernel_output_words(const Problem *problem, const UserOutput *output);
size_t kernel_result_offset(const Problem *problem, const UserOutput *output);

// translate.c

// Makes each pass's text into GLSL that means the same on every backend, or fails with the file and
// line.
bool kernel_translate(UserKernel *kernel, GError **error);
// Whether two texts are the same but for layout, comments and macros.
bool kernel_texts_agree(const char *a, const char *b);

// The caller frees each of these strings.

// Why an array or constant cannot have this name, or NULL. Passes call the arrays that they read.
char *kernel_refuse_name(const char *name, bool is_called);
// The translated kernel's first error as GLSL ES 3.00, or NULL; see source_errors.
char *kernel_errors(const UserKernel *kernel);
// A log's first error with the user's file, line and names, or NULL if it names no such line.
char *kernel_locate_errors(const UserKernel *kernel, const char *log);
// identity.c: its declarations and its own text, which tell one kernel from another.
char *kernel_identity(const UserKernel *kernel);
// cpu_source.c: the C that defines Arrays, and the C that defines CPU_ENTRY.
char *kernel_cpu_header(const UserKernel *kernel);
char *kernel_cpu_entry(const UserKernel *kernel);

// definition.c

Shapes kernel_shapes(const Problem *problem);
void kernel_generate(const Problem *problem, Source source, uint32_t *words);
// A part for each output that is read back: its `expected`, or else its words in the result
// `other`, which may be NULL.
void kernel_reference(const Problem *problem, const uint32_t *other, Reference *reference);

// What one untimed run finds out about a kernel on a device. The timed plans so carry no test.
typedef struct {
    float magnitudes[MAX_USER_OUTPUTS]; // of the terms of each float sum, added up
    bool is_capped;                     // the driver ended a loop early
} KernelTrial;

// Terms may cancel, and each may be off by the tolerance. This sets each sum's, by a trial's.
void kernel_allow_for_sums(const UserKernel *kernel, const float *magnitudes,
                           const Reference *reference);

// plans.c

// The first is the cpu's, which only a user's own kernel has.
extern const Variant kernel_variants[];
bool kernel_needs_trial(const UserKernel *kernel, const Caps *caps);
Plan *kernel_trial_plan(const Problem *problem, const Caps *caps);
KernelTrial kernel_trial_read(const UserKernel *kernel, const Plan *plan, const uint32_t *output);

// cpu.c

void kernel_plan_cpu(const Build *build);
// The result by the user's C. Returns how that failed, or NULL.
char *kernel_cpu_result(const Problem *problem, const uint32_t *inputs, uint32_t *result);

// The built-in kernels through which `check` covers all this. Each is a `Problem.op`.
enum { KERNEL_STENCIL, KERNEL_PIPELINE };
UserKernel stencil_kernel(size_t n);
const UserKernel *pipeline_kernel(void);
