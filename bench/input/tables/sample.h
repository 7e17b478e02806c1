// The first rows of a table, from which its layout is told.
#pragma once

#include "bench/input/tables/rows.h"

typedef struct {
    Row row;
    size_t numbers, filled; // how many cells are numbers, and how many are not empty
} SampleRow;

typedef struct {
    char separator;
    GArray *rows; // of SampleRow, none of them blank
} Sample;

static inline const SampleRow *sample_at(const Sample *sample, size_t index)
{
    return &g_array_index(sample->rows, SampleRow, index);
}

// Finds the separator, and reads the rows by it. Some row has a number. `needs_two` says that one
// column would not do, which may decide what a line like `1,5` is.
Sample *sample_read(const char *path, bool needs_two, GError **error);
void sample_free(Sample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)
