// A plan is plain data that says how to compute one case: arrays of 32-bit words, and steps over
// them. Kernels build plans and backends run them; this header is all that they share.
#pragma once

#include "backends/backend_table.h"

#include <glib.h>
#include <stdint.h>

enum {
    MAX_BINDINGS = 4, // the storage buffers that Vulkan promises
    MAX_FIELDS = 4,   // the render targets and feedback buffers that GLES promises
    MAX_SYMBOLS = 16,
};

// Arrays count from 1, so that an omitted field means none.
typedef unsigned ArrayId;

typedef enum { ARRAY_SCRATCH, ARRAY_INPUT, ARRAY_TABLE } ArrayRole;

// What holds each word. Shaders see the values of the three that blend as float bits.
typedef enum {
    FORMAT_WORD,
    FORMAT_FLOAT32,
    FORMAT_FLOAT16,
    FORMAT_UNORM8,
    FORMAT_BYTES, // a word as the four bytes of an RGBA8 texel
} ArrayFormat;

typedef struct {
    const char *name;
    ArrayRole role;
    size_t words;
    // GLES: the words that one invocation writes, 1 or a power of two from 4. The default is 4.
    unsigned group;
    ArrayFormat format;
    unsigned input;  // ARRAY_INPUT: which of the case's inputs fills it
    uint32_t *table; // ARRAY_TABLE: contents that depend on the parameters alone; the plan owns it
    // GLES: if not 0, a group is this many results of 1 or 4 words each. No step may read such an
    // array, and it is read back one whole result after another.
    unsigned fields;
    bool separate; // feedback captures each field into a buffer of its own
    // GLES: if not 0, the groups in each row of its texture, a power of two from 4. Else the
    // backend chooses.
    size_t row_groups;
    // GLES: its invocations read long runs in the order of their indices, so a software driver
    // should run them in that order.
    bool in_order;
} PlanArray;

// How a compute backend shows binding i to the shader.
typedef enum {
    VIEW_BUFFER,     // a storage buffer, at i
    VIEW_QUADS,      // a usamplerBuffer of rgba32ui texels, at 4 + i
    VIEW_WORD_IMAGE, // a uimageBuffer of r32ui texels, at IMAGE_i
} View;

typedef struct {
    const char *name; // as the shader knows it
    ArrayId array;
    // GLES: if not 0, invocation i reads only the words from i * stream up to (i + 1) * stream.
    unsigned stream;
    View view;
    size_t offset, words; // compute: the range to bind; 0 words means all the rest
} Binding;

// A name and a value for a shader. Lists of them end at the first without a name.
typedef struct {
    const char *name;
    uint32_t value;
} Symbol;

typedef struct {
    uint32_t *arrays[MAX_BINDINGS]; // in the order of the bindings, each aligned to 64 bytes
    size_t extent;
    const void *context;
} HostCall;

typedef enum {
    STEP_GATHER,   // GLES: invocation i writes group i of the target
    STEP_SCATTER,  // scatter: each invocation blends one group into a place of its choice
    STEP_COMPUTE,  // vulkan and gles-compute: `extent` workgroups
    STEP_CLEAR,    // zeroes the target
    STEP_COPY,     // the API's own copy of the first binding to the target
    STEP_HOST,     // cpu: calls `function`
    STEP_SUBMIT,   // hands the work so far to the device
    STEP_READBACK, // waits for the device, and reads the target to the host
} StepKind;

// How arrays get to the device and back.
typedef enum {
    TRANSFER_BEST,
    TRANSFER_PACK_BUFFER, // GLES: a one-plane texture is read through a buffer and a fence
    TRANSFER_MAPPED,      // Vulkan
    TRANSFER_STAGED,      // Vulkan
} Transfer;

typedef enum { BLEND_NONE, BLEND_ADD, BLEND_MAX } Blend;

typedef struct {
    StepKind kind;
    ArrayId target;
    Binding bindings[MAX_BINDINGS];
    size_t extent; // invocations or workgroups; a gather's follows from its target
    Blend blend;
    // Scatter: if not 0, each point is a square with this odd side, which the shader's
    // sprite_side() must give too. shade(stored quad, offset from the centre) gives each pixel's
    // quad.
    unsigned sprite_side;

    const char *origin; // the user's file that `body` came from, which names it in an export
    const char *shader; // path under kernels/, or just a name if `body` is given
    // Fixed when the shader compiles. With N defined, UNROLL_N(f) is f(0u); f(1u); up to N - 1.
    Symbol defines[MAX_SYMBOLS];
    Symbol constants[MAX_SYMBOLS]; // `uint` uniforms, so one program serves every size
    // Set by plan_add, and interned: the symbols as macros, and the file with its includes.
    const char *macros, *body;

    // Roughly the words that the step touches, where that is far more than its arrays hold.
    // Backends end a submission once it has enough work, to stay clear of GPU watchdogs.
    uint64_t work;

    // Compute: the first three words of this array are the workgroups to run, `extent` at most.
    // The device reads them itself, unless a STEP_READBACK of the array comes just before.
    ArrayId extent_from;

    void (*function)(const HostCall *call);
    const void *context; // see plan_keep
} Step;

// Some words of a result. With a `stride`, they lie `run` together from word `first` of each
// stretch of that many.
typedef struct {
    ArrayId array;
    size_t words;
    unsigned first, run, stride;
} PlanPart;

typedef struct {
    GArray *arrays; // of PlanArray
    GArray *steps;  // of Step
    ArrayId output;
    size_t output_words;
    const PlanPart *parts; // if there are any, the result is these end to end
    size_t part_count;
    // Given to each later step whose shader uses them, unless the step has its own.
    Symbol defines[MAX_SYMBOLS], constants[MAX_SYMBOLS];
    Transfer transfer;
    bool uses_threads; // cpu: some function runs OpenMP threads
    GString *path;     // the choices that the device or the parameters forced, for the record
    char *lacks;       // if set, the plan cannot run, and this says why
    size_t max_steps;  // if not 0, later steps are dropped, and the plan is only to be costed
    GPtrArray *kept;
} Plan;

Plan *plan_new(void);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

ArrayId plan_array(Plan *plan, PlanArray array);
// Makes the first `words` words of `array` the result.
void plan_output(Plan *plan, ArrayId array, size_t words);
void plan_output_parts(Plan *plan, const PlanPart *parts, size_t count);
// Whether some of the result is in that array.
bool plan_is_output(const Plan *plan, ArrayId array);
// Returns the step's target.
ArrayId plan_add(Plan *plan, const Step *step);
// The same two, given the fields by name.
#define PLAN_ARRAY(plan, ...) plan_array(plan, (PlanArray){__VA_ARGS__})
#define PLAN_ADD(plan, ...) plan_add(plan, &(Step){__VA_ARGS__})

// Adds the steps from `first` up to `end` again, with array `to` in place of array `from`.
void plan_repeat(Plan *plan, size_t first, size_t end, ArrayId from, ArrayId to);

// The shader passes, or for the cpu its functions.
size_t plan_passes(const Plan *plan);
// Whether the host has just read the `extent_from` array of this step.
bool plan_knows_extent(const Plan *plan, size_t step);
// In words, among the steps of one kind; 0 if there are none.
size_t plan_longest_target(const Plan *plan, StepKind kind);
// Roughly the words that `step` touches.
uint64_t step_work(const Plan *plan, const Step *step);
uint64_t plan_work(const Plan *plan);
// GLES finishes compiling a shader by running it once, before its inputs are uploaded. In that
// run alone a constant called `inputs_ready` is 0, so that it can skip what garbage would break.
uint32_t constant_value(const Symbol *constant, bool compiled);
const char *step_kind_name(StepKind kind);
// Whether `name` is a whole token of `body`, outside its // comments. Shaders have no other kind.
bool shader_uses(const char *body, const char *name);

void plan_define(Plan *plan, const char *name, uint32_t value);
void plan_constant(Plan *plan, const char *name, uint32_t value);
// Copies `data` to memory that lives as long as the plan.
void *plan_keep(Plan *plan, const void *data, size_t size);
void plan_note_path(Plan *plan, const char *choice);
void plan_lacks(Plan *plan, const char *format, ...) G_GNUC_PRINTF(2, 3);

static inline PlanArray *plan_array_at(const Plan *plan, ArrayId id)
{
    return &g_array_index(plan->arrays, PlanArray, id - 1);
}

static inline Step *plan_step_at(const Plan *plan, size_t index)
{
    return &g_array_index(plan->steps, Step, index);
}

static inline size_t div_up(size_t value, size_t divisor)
{
    return (value + divisor - 1) / divisor;
}

static inline size_t round_up(size_t value, size_t multiple)
{
    return div_up(value, multiple) * multiple;
}

// What a kernel may know of the device that it plans for.
typedef struct {
    BackendId backend;
    bool software;  // the driver runs on the host's cores
    bool for_webgl; // GLES: a browser is to run the plan

    unsigned max_group; // GLES: the most words that one invocation can write
    unsigned max_texture_side, max_point_size;
    bool renders_float32, blends_float32, blends_float16;

    unsigned max_invocations; // compute: in a workgroup
    unsigned max_workgroups;
    size_t max_binding_words, max_view_texels;
    unsigned subgroup_size;
    bool subgroup_arithmetic;
    bool lacks_views, lacks_precise; // GLES 3.1 has neither texel buffers nor `precise`

    unsigned threads; // cores that the host may use
} Caps;

static inline bool runs_compute(const Caps *caps)
{
    return backend_table[caps->backend].runs_compute;
}

static inline size_t view_texel_words(View view)
{
    return view == VIEW_WORD_IMAGE ? 1 : 4;
}

static inline size_t caps_view_words(const Caps *caps, View view)
{
    if (view == VIEW_BUFFER || caps->lacks_views)
        return caps->max_binding_words;
    return caps->max_view_texels * view_texel_words(view);
}
