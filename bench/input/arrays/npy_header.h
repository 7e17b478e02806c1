// The header of a .npy file: a signature, a version, a length and a Python dictionary.
#pragma once

#include "bench/input/arrays/array_file.h"

#define NPY_SIGNATURE "\x93NUMPY"

enum { NPY_MAX_RANK = 64 };

typedef enum { NPY_BOOL = 'b', NPY_UNSIGNED = 'u', NPY_SIGNED = 'i', NPY_FLOAT = 'f' } NpyKind;

typedef struct {
    NpyKind kind;
    size_t item_size;
    bool big_endian, fortran_order;
    size_t shape[NPY_MAX_RANK], rank;
    size_t data_offset; // within the file; whether all the data is there is not checked
} NpyHeader;

// `bytes` starts with the signature. Accepts only bool, integer and float types.
bool npy_parse_header(const uint8_t *bytes, size_t size, NpyHeader *header, GError **error);
