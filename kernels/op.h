// An op of a workload: its definition, its inputs, its reference, and the variants that plan it.
#pragma once

#include "backends/plan.h"
#include "kernels/problem.h"
#include "kernels/reference.h"

typedef enum {
    DIST_UNIFORM,
    DIST_CLUSTERED,
    DIST_CONSTANT,
    DIST_WHOLE,
    DIST_RAMP,
    DIST_EDGES,   // the values that devices get wrong
    DIST_OUTSIDE, // off the range or the grid
    DIST_COUNT,
} Dist;

extern const char *const dist_names[DIST_COUNT + 1];

// Names one generated array. The same source gives the same words on every machine.
typedef struct {
    Dist dist;
    uint32_t seed;
    unsigned input;
} Source;

typedef struct {
    unsigned inputs;
    unsigned element_words; // of each input
    ElementType output_type;
    size_t output_rows, output_columns; // 0 rows: the output has one axis
    size_t fixed_input_words;           // if not 0, the words of each input, whatever n is
} Shapes;

static inline size_t shapes_input_words(Shapes shapes, size_t n)
{
    return shapes.fixed_input_words ? shapes.fixed_input_words : n * shapes.element_words;
}

static inline size_t shapes_output_words(Shapes shapes)
{
    return MAX(shapes.output_rows, 1) * shapes.output_columns;
}

// One input, and an output of the same type and length.
Shapes shapes_like_input(const Problem *problem);

enum { MAX_KNOBS = 4, MAX_KNOB_CHOICES = 8 };

// A tuning parameter. The choices end at 0, and the first is the default.
typedef struct {
    const char *name;
    uint32_t choices[MAX_KNOB_CHOICES];
} Knob;

typedef struct {
    Plan *plan;
    const Problem *problem;
    const Caps *caps;
    const struct Variant *variant;
    const Symbol *knobs;
    ArrayId input; // if set, stands in for the first input: this plan is part of a larger one
} Build;

// Every knob is 1 for a variant that has none, so the plain form can share a tuned one's `build`.
uint32_t build_knob(const Build *build, const char *name);

// More sets of backends, beside those of the table.
enum {
    ON_FRAGMENT = 1 << BACKEND_FRAGMENT,
    ON_FEEDBACK = 1 << BACKEND_FEEDBACK,
    ON_SCATTER = 1 << BACKEND_SCATTER,
    ON_GATHER = ON_FRAGMENT | ON_FEEDBACK, // an invocation cannot choose where it writes
    ON_VERTEX = ON_FEEDBACK | ON_SCATTER,  // an invocation is a vertex, with a high fixed cost
    ON_GLES = ON_GATHER | ON_SCATTER,      // without gles-compute, which is in ON_COMPUTE
    ON_VULKAN = 1 << BACKEND_VULKAN,
};

static inline bool runs_on(const Caps *caps, unsigned backends)
{
    return backends >> caps->backend & 1;
}

// The devices that an algorithm is written for. `tuned` takes one of these where it has no measured
// costs to go by, and `check` runs those for software on the short inputs that `tuned` would not.
typedef enum { SUITS_HARDWARE = 1, SUITS_SOFTWARE = 2, SUITS_BOTH = 3 } Suits;

typedef struct Variant {
    const char *name;
    unsigned backends;
    Suits suits;
    void (*build)(const Build *build);
    unsigned mode; // tells apart the variants that share `build`
    const char *description;
    Knob knobs[MAX_KNOBS];
    bool shown;      // runs by default, as `textbook` and `tuned` do
    bool for_checks; // provokes a rare path, and is never the fastest
    bool unlisted;   // a ceiling for the harness to measure, not a technique of its backend
} Variant;
// A row of a table of them. As a call it is wrapped to two or three lines, not to one a field.
#define VARIANT(...)                                                                               \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }

typedef struct Coverage Coverage;

typedef struct {
    const char *workload, *name;
    unsigned code;  // its `Problem.op`, which tells apart the ops that share their functions
    unsigned types; // a bit for each ElementType
    ElementType default_type;
    bool takes_bins, takes_grid, takes_radius, takes_steps, takes_kernel;
    bool on_request;        // runs only if it is named, and in `check`
    bool has_users_shaders; // whose costs cannot be known

    Shapes (*shapes)(const Problem *problem);
    void (*generate)(const Problem *problem, Source source, uint32_t *words);
    // May be NULL. Says why the input has no right answer; the caller frees that.
    char *(*refuse)(const Problem *problem, const uint32_t *const *inputs);
    void (*reference)(const Problem *problem, const uint32_t *const *inputs, Reference *reference);
    // May be NULL. Whether rounding is allowed for, so that a lost element could go unseen.
    bool (*sums_floats)(const Problem *problem);

    const Variant *variants; // ends in one without a name; `tuned` is not among them
    // May be NULL. Adds the problems that `check` runs.
    void (*cover)(Coverage *coverage);
} Op;

// A workload is the ops that share its name, and the first of them is its default.
// clang-format off
#define OP_LIST(X) \
    X(map_axpy) X(map_copy) X(map_primes) X(map_life) X(map_transfer) \
    X(map_kernel) X(map_stencil) X(map_pipeline) \
    X(reduce_sum) X(reduce_min) X(reduce_max) X(reduce_pi) \
    X(scan_inclusive) X(scan_exclusive) X(scan_compact) \
    X(histogram_count) X(histogram_channels) \
    X(splat_bilinear) X(splat_nearest) X(splat_heatmap) X(splat_particles)
// clang-format on

#define DECLARE_OP(name) extern const Op name##_op;
OP_LIST(DECLARE_OP)

// Ends in NULL.
extern const Op *const ops[];

// With no `name`, the workload's default. NULL if there is no such op.
const Op *op_find(const char *workload, const char *name);
// Whether its input is the cells of its grid, or else positions on it.
bool op_maps_grid(const Op *op);
bool op_takes_points(const Op *op);
const Variant *variant_find(const Op *op, BackendId backend, const char *name);
// Whether `tuned` may stand for it.
bool variant_competes(const Variant *variant, BackendId backend);
// On the GPU backends.
bool op_has_tuned(const Op *op);

// One variant with a value for each of its knobs.
typedef struct {
    const Variant *variant;
    Symbol knobs[MAX_KNOBS + 1];
} Choice;

// With each knob at its default.
Choice choice_of(const Variant *variant);
// The same by name, resolving `tuned`. The variant must exist.
Choice choice_default(const Op *op, const char *variant, const Problem *problem, const Caps *caps);
// Adds to the plan of `build`, whose variant and knobs are ignored.
void choice_build(const Choice *choice, Build build);
Plan *choice_plan(const Choice *choice, const Problem *problem, const Caps *caps);
// Plans another op on the array `input`, and returns its output. A textbook plan gets that op's
// textbook variant, and any other gets `tuned`.
ArrayId build_part(const Build *whole, const Op *op, Problem problem, ArrayId input);
