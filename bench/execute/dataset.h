// A case's input with its reference, shared by all the cases of one problem.
#pragma once

#include "bench/cases/case_input.h"

typedef struct {
    Case source;
    Inputs inputs;
    Reference reference;
    bool can_drop;
    size_t dropped; // what is outside the range, off the grid, not finite or short of a cell
} Dataset;

// Returns a new reference to it. The last one made is kept for the next case.
Dataset *dataset_get(const Case *c, GError **error);
// Whole numbers of the same size, whose float sums are exact. NULL if `dataset` needs no such run.
Dataset *dataset_whole(const Dataset *dataset);
void dataset_unref(Dataset *dataset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dataset, dataset_unref)
// Lets go of those that are kept.
void dataset_forget(void);

// The input alone, without the cost of a reference.
bool dataset_inputs(const Case *c, Inputs *inputs, GError **error);
