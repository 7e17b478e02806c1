// The right answer to a problem, and the check of an output against it.
#pragma once

#include "kernels/problem.h"

#include <stdbool.h>
#include <stddef.h>

enum { BLOCK_REALS = 512 };

// A block of real numbers, and how far from each a float may be. A whole answer of them would take
// four times the memory of its output.
typedef struct {
    size_t first, count;
    double values[BLOCK_REALS], tolerances[BLOCK_REALS];
    double sum, magnitudes; // of the blocks before, for an answer that needs them
} Reals;

typedef struct Reference {
    ElementType type;
    size_t count;
    // Either the exact words...
    uint32_t *words;
    bool by_value; // floats: -0 equals 0, and any NaN equals any other
    // ...or real numbers, which this works out in order, from whichever of these it needs...
    void (*reals)(const struct Reference *reference, Reals *block);
    const uint32_t *inputs[MAX_INPUTS]; // not owned
    double *values;
    double tolerance, typical;
    bool is_exact;
    // ...or several outputs end to end. A part with neither form is not checked.
    struct Reference *parts;
    size_t part_count;
    const char *name; // of a part
    char *failure;    // if set, there is no answer, and this says why
} Reference;

// Each allocates its form of the answer, zeroed; `type` and `count` are set already.
uint32_t *reference_exact(Reference *reference);
double *reference_approximate(Reference *reference); // each within `tolerance`
void reference_clear(Reference *reference);

// Whether it has an answer for every element.
bool reference_is_whole(const Reference *reference);
// Moves `block`, which starts zeroed, on to the next. False at the end, or if it has no reals.
bool reference_next_reals(const Reference *reference, Reals *block);
// For each element, the nearest that the type can hold. The caller frees them.
uint32_t *reference_words(const Reference *reference);

typedef struct {
    size_t wrong, first_wrong;
    double max_error; // over the elements whose difference is finite
} Comparison;

Comparison reference_compare(const Reference *reference, const uint32_t *output);
// Gives the first bad index, both values and the count. The caller frees it.
char *comparison_describe(Comparison comparison, const Reference *reference,
                          const uint32_t *output);
