// Ways to add elements into cells that histogram and splat share.
#pragma once

#include "kernels/common/arrays.h"

// GLES: each cell reads all the input, in as many passes as keep its loop short. `count_chunk`
// includes common/fragment_feedback_each_cell.glsl, and has one or two bindings.
ArrayId count_in_each_cell(const Build *build, Step count_chunk, size_t cells);

// Compute: `step` binds its input, and gets the cells second; they start at zero.
ArrayId count_with_atomics(const Build *build, Step step, size_t tile, size_t cells);

// Compute: the same for a shader that includes common/workgroup/compute_counting.glsl. An
// invocation takes as many quads as the `quads` knob says, or fewer of a short input.
ArrayId count_in_shared_memory(const Build *build, Step step, size_t cells);

// Compute: the same for a shader that includes common/workgroup/compute_private_tables.glsl.
// A quad of input takes up to `quad_loops` iterations of any loop. `step` may have its own STRIDE.
ArrayId count_in_private_tables(const Build *build, Step step, size_t cells, unsigned quad_loops);
// One of its two ways: a table of up to 1,024 cells in a variable, which is added to the result.
ArrayId count_in_local_tables(const Build *build, Step step, size_t table_cells, size_t cells,
                              unsigned quad_loops);

// The other way, in parts: tables side by side in one array, each `words` long.
typedef struct {
    ArrayId array;
    size_t cells, words, count;
} Tables;

Tables cleared_tables(const Build *build, const char *name, size_t cells, size_t count);
// One for each invocation, of one workgroup a thread at most.
Tables private_tables(const Build *build, size_t cells);
void fill_private_tables(const Build *build, Step step, Tables tables, unsigned quad_loops);
// Adds `step`, in which an invocation reads sixteen quads of every table.
void read_tables(const Build *build, Step step, Tables tables);
ArrayId sum_tables(const Build *build, Tables tables);
