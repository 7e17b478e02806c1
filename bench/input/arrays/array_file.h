// Arrays in users' files: NumPy's .npy in and out, PNG, JPEG and tables in.
#pragma once

#include "bench/errors.h"
#include "bench/input/arrays/bounds.h"
#include "bench/input/tables/table.h"
#include "kernels/element.h"

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    ElementType type;
    uint32_t *words; // in C order; from g_malloc
    size_t count;
    GArray *shape; // of size_t: (height, width) for an image, and no axes for a NumPy scalar
    char *note;    // what the conversion lost, such as "float64 narrowed to f32", or NULL

    // What the file holds beyond its words, or NULL.
    double *doubles;      // the values of 64-bit floats, and of integers beyond 32 bits
    uint32_t *high_bytes; // a 16-bit image as rgba8
    GError *overflow;     // names the first value that `type` cannot hold

    size_t table_columns; // 0 if it is no table
    size_t dropped_rows;
} ArrayFile;

static inline double array_file_value(const ArrayFile *file, size_t index)
{
    return file->doubles ? file->doubles[index] : element_value(file->type, file->words[index]);
}

// Tells the kind of file by its content. Bool and unsigned arrays give u32, and floats f32. Signed
// arrays give i32, or u32 if only that holds them. Images give rgba8 with their stored values, and
// 16-bit ones u32. A table gives the columns that are requested, with one axis if that is one, as
// integers if they hold it and else as f32. An error is one line: the file, the cause and what to
// do.
ArrayFile *array_file_load(const char *path, const TableRequest *request, GError **error);
// The same, but values beyond 32 bits give an f32 file with `overflow` set, and not an error.
ArrayFile *array_file_load_wide(const char *path, const TableRequest *request, GError **error);
// How many columns it would give, by its first rows; 0 if it is no table, or is refused.
size_t array_file_table_columns(const char *path, const TableRequest *request);
// Loads the content of a file that is no table; errors name no file.
ArrayFile *array_file_decode(const uint8_t *bytes, size_t size, GError **error);
// Fails if `overflow` is set.
bool array_file_check_overflow(const ArrayFile *file, const char *path, GError **error);
// Of the finite values. lo > hi if there is none.
Bounds array_file_bounds(const ArrayFile *file);
void array_file_free(ArrayFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArrayFile, array_file_free)

// Writes all of the file or none of it. rgba8 and vectors get a last axis for their channels.
bool npy_save(const char *path, ElementType type, const uint32_t *words, const size_t *shape,
              size_t rank, GError **error);
