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
// The other: tables in a buffer. Returns a step for summing them, which has them as `values`, with
// `table_words` and `table_count`.
Step fill_private_tables(const Build *build, Step step, size_t cells, unsigned quad_loops);
