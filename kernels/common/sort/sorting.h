// Counting without scatter: sort the keys, then let each cell search for its own.
#pragma once

#include "kernels/common/arrays.h"

typedef struct {
    ArrayId keys;
    size_t count; // padded with the greatest key to whole groups
    size_t run;   // each run of this many keys is in order; the last may be short
    size_t runs;
} SortedRuns;

// `make_keys` is a shader, with its bindings, that stores `n` keys, four an invocation.
// Runs grow only until they dwarf the `cells` that will search them, so cost stays linear in n.
SortedRuns sort_runs(const Build *build, Step make_keys, size_t n, size_t cells);

// Sorts `n` keys that are below `cells` in the same way, and puts `values` in the same order.
SortedRuns sort_pairs(const Build *build, ArrayId keys, ArrayId *values, size_t n, size_t cells);

// Adds `search`, which includes common/sort/gles_search.glsl and writes one quad for each of
// `quads` queries in each run, and sums its answers, of that type, over the runs.
ArrayId search_runs(const Build *build, SortedRuns sorted, Step search, size_t quads,
                    ElementType type);

// How many keys equal each of 0 to cells - 1.
ArrayId count_sorted(const Build *build, SortedRuns sorted, size_t cells);

// Sums a table of `rows` rows, each of `quads` quads, down to one row.
ArrayId sum_columns(const Build *build, ArrayId table, size_t rows, size_t quads, ElementType type);
