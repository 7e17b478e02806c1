// The decoder of each kind of file, and what they share.
#pragma once

#include "bench/input/arrays/array_file.h"

_Static_assert(G_BYTE_ORDER == G_LITTLE_ENDIAN, "pixels and .npy data are copied as bytes");

ArrayFile *decode_npy(const uint8_t *bytes, size_t size, GError **error);
ArrayFile *decode_png(const uint8_t *bytes, size_t size, GError **error);
ArrayFile *decode_jpeg(const uint8_t *bytes, size_t size, GError **error);

// Refuses an empty or oversized shape, and leaves the words unset.
ArrayFile *array_file_new(ElementType type, const size_t *shape, size_t rank, GError **error);
void *allocate_values(size_t count, size_t size, GError **error);
// Both return false.
bool refuse_file(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool refuse_damaged(GError **error, const char *format_name, const char *cause);
