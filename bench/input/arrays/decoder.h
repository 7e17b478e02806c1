// The decoder of each kind of file, and what they share.
#pragma once

#include "bench/input/arrays/array_file.h"

_Static_assert(G_BYTE_ORDER == G_LITTLE_ENDIAN, "pixels and .npy data are copied as bytes");

ArrayFile *decode_npy(const uint8_t *bytes, size_t size, GError **error);
ArrayFile *decode_png(const uint8_t *bytes, size_t size, GError **error);
ArrayFile *decode_jpeg(const uint8_t *bytes, size_t size, GError **error);
ArrayFile *load_table(const char *path, const TableRequest *request, GError **error);

// Refuses an empty or oversized shape, and leaves the words unset.
ArrayFile *array_file_new(ElementType type, const size_t *shape, size_t rank, GError **error);
void *allocate_values(size_t count, size_t size, GError **error);
// Both set the words from the doubles. If no 32-bit integer type holds them all, the first fails
// and sets `overflow`. `subject` starts the note of an f32 file that loses something.
bool narrow_to_integers(ArrayFile *file);
void narrow_to_floats(ArrayFile *file, const char *subject);
// Returns false.
bool refuse_damaged(GError **error, const char *format_name, const char *cause);
