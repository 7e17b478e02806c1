// Arrays in users' files: NumPy's .npy in and out, PNG and JPEG in.
#pragma once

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
} ArrayFile;

#define ARRAY_FILE_ERROR g_quark_from_static_string("array-file-error")

typedef enum {
    ARRAY_FILE_UNREADABLE,
    ARRAY_FILE_UNSUPPORTED,
    ARRAY_FILE_DAMAGED,
    ARRAY_FILE_EMPTY,
    ARRAY_FILE_TOO_LARGE,
    ARRAY_FILE_OUT_OF_RANGE,
} ArrayFileError;

// Tells the kind of file by its content. Bool and unsigned arrays give u32, and floats f32. Signed
// arrays give i32, or u32 if only that holds them. Images give rgba8 with their stored values, and
// the high byte of 16-bit ones. An error is one line: the file, the cause and what to do.
ArrayFile *array_file_load(const char *path, GError **error);
// The same for a file's content; errors name no file.
ArrayFile *array_file_decode(const uint8_t *bytes, size_t size, GError **error);
void array_file_free(ArrayFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArrayFile, array_file_free)

// Writes all of the file or none of it. rgba8 is saved as uint8 with a last axis of 4.
bool npy_save(const char *path, ElementType type, const uint32_t *words, const size_t *shape,
              size_t rank, GError **error);
