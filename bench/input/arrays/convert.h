// A file's values as the words that a device gets.
#pragma once

#include "bench/input/arrays/array_file.h"

// Gives the file another type, if that holds every value exactly. A pixel's value is its luma.
// Only f32 from wider floats and rgba8 from a 16-bit image may lose something, which `note` says.
bool array_convert(ArrayFile *file, const char *path, ElementType type, GError **error);

typedef struct {
    char text[17];
} WordsHash;

// Of the first `count` words of each array. Case ids hold it, so it must never change.
WordsHash words_hash(const uint32_t *const *arrays, size_t array_count, size_t count);
