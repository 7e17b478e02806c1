// One pass of a user's kernel on a GPU: where its arrays lie, its shader, and its step.
#pragma once

#include "kernels/map/custom/custom.h"

// Where the elements of one input or output lie. A pass writes all its outputs to one array, in
// which each invocation has a group of `stride` words: `elements` elements of one output, then as
// many of the next.
typedef struct {
    ArrayId array;
    size_t first;              // the word of element 0
    unsigned elements, stride; // both 0 if the elements lie end to end
} Place;

// An input, or an output of an earlier pass.
typedef struct {
    const char *name;
    ElementType type;
    UserShape shape;
    const UserInput *input; // one of these two is set
    const UserOutput *output;
    bool is_called;
    Place place;
    const char *binding;
    bool by_quads; // see kernel_quad_index in arrays.glsl
} PassRead;

typedef struct {
    const Problem *problem;
    unsigned index;
    PassRead reads[MAX_USER_ARRAYS + 1]; // ends at the first without a name
    const UserOutput *outputs;
    unsigned output_count;

    unsigned elements, group;    // of an invocation, and the words that it writes
    unsigned firsts[MAX_FIELDS]; // each output's first word in the group
    bool has_fields;             // no step reads the target, so the backend lays it out
} Pass;

// With no place for anything that it reads. An invocation takes the elements that fill up to
// `texels` of an output, or with 0 one element.
Pass pass_new(const Problem *problem, unsigned index, unsigned texels);
PlanArray pass_target(const Pass *pass, bool separate);
// Whether each invocation's elements are whole quads of one row.
bool pass_is_in_one_row(const Pass *pass);
// The step, with no target yet. Each read that is called must have its place.
Step pass_step(const Build *build, Pass *pass, ArrayId inputs);

// source.c: the shader file `wrapper` with the translated pass in it. The caller frees it.
char *pass_source(const Pass *pass, const char *wrapper);

static inline unsigned place_run(Place place, ElementType type)
{
    return (unsigned)type_words(type, place.elements);
}

// Whether only its own words lie between its first and its last.
static inline bool place_is_dense(Place place, ElementType type)
{
    return place_run(place, type) == place.stride;
}
