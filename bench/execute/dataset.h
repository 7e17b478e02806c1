// A case's input with its reference, shared by all the cases of one problem.
#pragma once

#include "bench/cases/case_input.h"

// What a case's record says of its input.
typedef struct {
    WordsHash hash;
    bool can_drop;
    size_t dropped; // what is outside the range, off the grid, not finite or short of a cell
} InputSummary;

typedef struct {
    Case source;
    Inputs inputs;
    Reference reference;
    InputSummary summary;
} Dataset;

// Returns a new reference to it. The last one made is kept for the next case.
Dataset *dataset_get(const Case *c, GError **error);
// Whether the case is also to run on whole numbers, whose float sums are exact.
bool needs_whole_numbers(const Case *c);
Dataset *dataset_whole(Case c);
void dataset_unref(Dataset *dataset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dataset, dataset_unref)
// Lets go of those that are kept.
void dataset_forget(void);

// The input alone, without the cost of a reference.
bool dataset_inputs(const Case *c, Inputs *inputs, GError **error);
