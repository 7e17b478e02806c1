// Narrows a file to f32 for a histogram, so that each value stays in the bin that it has as a
// double. The values stay where they are if that keeps their bins; else they and the range move
// to start at 0, where f32 can tell every bin apart.
#pragma once

#include "bench/input/arrays/array_file.h"
#include "kernels/problem.h"

// Both rewrite the words of an f32 file and set the device's range in `problem`. They return
// whether the values moved.

// Half-open bins over `range`, in exact arithmetic.
bool bin_values_in_range(ArrayFile *file, Bounds range, Problem *problem);
// The bins of numpy.histogram over `range`: rounded edges, and the last bin closed.
bool bin_values_as_numpy(ArrayFile *file, Bounds range, Problem *problem);
