// Puts a file's points, (x, y) or (x, y, weight), on a splat's grid as f32, each in the cell, and
// the sixteenth of it, that doubles give.
#pragma once

#include "bench/input/arrays/array_file.h"
#include "kernels/problem.h"

size_t points_columns(const ArrayFile *file);

// Of x and of y, over the points that are finite in every column. lo > hi if there is none.
void points_bounds(const ArrayFile *file, Bounds bounds[2]);

// With no `extent`, positions are in cells already. An extent's `lo` is the start of cell 0, and
// may be above its `hi`. If it is `fitted` to the points, none of their weight leaves the grid.
// A heat map's points get a weight of 1 if the file has none.
void points_place(ArrayFile *file, const Problem *problem, const Bounds *extent, bool fitted);

typedef struct {
    size_t not_finite;
    size_t off_grid;
    size_t clipped; // on the grid, but sharing their weight with a cell that is not
} PointLosses;

PointLosses points_losses(const Problem *problem, const uint32_t *words);
