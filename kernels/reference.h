// The right answer to a problem, and the check of an output against it.
#pragma once

#include "kernels/element.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct Reference {
    ElementType type;
    size_t count;
    // Either the exact words...
    uint32_t *words;
    bool by_value; // floats: -0 equals 0, and any NaN equals any other
    // ...or real numbers, and how far from each a float may be.
    double *values, *tolerances;
    // ...or several outputs end to end. A part with neither form is not checked.
    struct Reference *parts;
    size_t part_count;
    const char *name; // of a part
    char *failure;    // if set, there is no answer, and this says why
} Reference;

// Each allocates its form of the answer, zeroed; `type` and `count` are set already.
uint32_t *reference_exact(Reference *reference);
void reference_approximate(Reference *reference);
void reference_clear(Reference *reference);

// Whether it has an answer for every element.
bool reference_is_whole(const Reference *reference);
// The nearest that the type can hold.
uint32_t reference_word(const Reference *reference, size_t index);
// The same for every element. The caller frees them.
uint32_t *reference_words(const Reference *reference);

typedef struct {
    size_t wrong, first_wrong;
    double max_error; // over the elements whose difference is finite
} Comparison;

Comparison reference_compare(const Reference *reference, const uint32_t *output);
// Gives the first bad index, both values and the count. The caller frees it.
char *comparison_describe(Comparison comparison, const Reference *reference,
                          const uint32_t *output);
