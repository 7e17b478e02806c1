// Numbers as they are written on the command line.
#pragma once

#include "bench/input/arrays/bounds.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// Appends size_t values: 1000, 64K, 4M, 2^20, 1920x1080, or for A..B each doubling of A up to B.
bool parse_sizes(const char *text, GArray *sizes, GError **error);
bool parse_number(const char *what, const char *text, uint64_t min, uint64_t max, uint32_t *number,
                  GError **error);
bool parse_real(const char *what, const char *text, double min, double max, double *real,
                GError **error);
bool parse_range(const char *text, double *lo, double *hi, GError **error);
// X0:X1,Y0:Y1, where either axis may run backwards.
bool parse_extent(const char *text, Bounds extent[2], GError **error);
bool parse_grid(const char *text, uint32_t *width, uint32_t *height, GError **error);
bool parse_shard(const char *text, uint32_t *index, uint32_t *count, GError **error);
