// Folding blocks of an array to one word each: most of a reduction, and a scan's way up.
#pragma once

#include "kernels/common/arrays.h"

// Chooses the operation of common/fold/fold.glsl for the steps that follow. `op` is a reduce op.
void fold_define(const Build *build, unsigned op, ElementType type);

typedef struct {
    ArrayId values;
    size_t count;
    size_t block;
    unsigned results; // GLES: the blocks that an invocation folds, 1 or a power of two from 4
    // min and max work on keys: the first pass lifts values to keys, and the last lowers one.
    bool extreme, first, last;
    // The last block's result will not be used, so it may take in words past the end.
    bool skip_tail_mask;
} Fold;

typedef ArrayId (*FoldPass)(const Build *build, Fold fold);

// The level above `fold`, whose values a pass has written to `folded`.
Fold fold_above(Fold fold, ArrayId folded);

// Gives a step that includes common/fold/fold.glsl what it needs to lift and lower.
void fold_add_ends(const Build *build, Step *step, Fold fold);

// Each returns an array of div_up(count, block) words.
// GLES: an invocation folds `results` blocks.
ArrayId fold_gles(const Build *build, Fold fold);
// Compute: an invocation folds one block.
ArrayId fold_serial(const Build *build, Fold fold);
// Compute: a workgroup folds one block, of wide_tile() words.
ArrayId fold_wide(const Build *build, Fold fold);
// Compute: any shader that, like those two, folds `tile` words a workgroup.
ArrayId fold_tiles(const Build *build, Fold fold, Step step, size_t tile);
