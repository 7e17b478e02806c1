// Tells a table's title and header from its values.
#pragma once

#include "bench/input/tables/sample.h"

typedef struct {
    size_t first_row;            // of the values, in the sample
    size_t min_cells, max_cells; // see Layout
    GStrv names;                 // one for each of max_cells; empty where the header gives none
    size_t line;                 // 0 if there is no header
    bool is_guessed;             // the line above it could be the header too, or it could be values
} Header;

// `wanted` is the parts of --columns, or NULL. A row that has their names is the header.
Header header_find(const Sample *sample, GStrv wanted);
void header_clear(Header *header);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Header, header_clear)

// In any letter case.
bool names_match(const char *a, const char *b);
// From 1, if `text` is the number of one of `count` columns; else 0, as it can only be a name.
size_t column_number(const char *text, size_t count);
