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
// A cell has 1 word or 4, and a quad of input takes up to `quad_loops` iterations of any loop.
ArrayId count_in_private_tables(const Build *build, Step step, size_t cells, unsigned cell_words,
                                unsigned quad_loops);
// Whether clearing and summing those tables costs less than atomics would.
bool private_tables_are_faster(const Problem *problem, const Caps *caps, size_t cells,
                               unsigned cell_words);
