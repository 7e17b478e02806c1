// Counting without scatter: sort the keys, then let each cell search for its own.
#pragma once

#include "kernels/common/arrays.h"

typedef struct {
    Step make; // a shader that includes gles_sort_first.glsl, with its bindings
    size_t count;
    size_t below; // if not 0, keys from this on are dropped, and need not keep their values
} Keys;

typedef struct {
    ArrayId keys;
    size_t count; // padded with the greatest key to whole groups
    size_t run;   // each run of this many keys is in order; the last may be short
    size_t runs;
} SortedRuns;

// Runs grow only until they dwarf the `cells` that will search them, so cost stays linear in n.
SortedRuns sort_runs(const Build *build, Keys keys, size_t cells);

// Sorts `n` keys that are below `cells` in the same way, and puts `values` in the same order.
SortedRuns sort_pairs(const Build *build, ArrayId keys, ArrayId *values, size_t n, size_t cells);

// Adds `search`, which includes common/sort/gles_search.glsl and writes `quads` quads for each run,
// `each` to a query. Sums those answers, of that type, over the runs.
ArrayId search_runs(const Build *build, SortedRuns sorted, Step search, size_t quads, unsigned each,
                    ElementType type);

// How many keys equal each of 0 to cells - 1.
ArrayId count_sorted(const Build *build, SortedRuns sorted, size_t cells);

// Sorts keys into runs that hold only a few for each of the `tiles`, and adds `sum`, a shader that
// includes gles_sum_tiles.glsl. Returns the tiles one after another, of group_knob() cells each.
ArrayId sum_tiles(const Build *build, Keys keys, Step sum, size_t tiles, unsigned place_bits);

// What count_sorted gives, by those tiles.
ArrayId count_in_tiles(const Build *build, Keys keys, size_t cells);

// Sums a table of `rows` rows, each of `quads` quads, down to one row.
ArrayId sum_columns(const Build *build, ArrayId table, size_t rows, size_t quads, ElementType type);

// The same for counts of up to `max_value`, which scatter accumulates by blending.
ArrayId sum_partial_counts(const Build *build, ArrayId table, size_t rows, size_t quads,
                           uint32_t max_value);
