// Columns of numbers from a CSV file or the like, as people really save them.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *columns; // as --columns gives them; NULL for all those that hold numbers
    size_t min_columns, max_columns;
    const char *taker;    // for messages: what takes that many, such as "histogram"
    bool needs_every_row; // an empty cell is an error, as a dropped row would shift the rest
    bool takes_points;    // x, y and perhaps a weight, which the header may name in any order
    GPtrArray *notes;     // if not NULL, gets a sentence for each thing that is left out
} TableRequest;

typedef struct {
    double *values; // row after row; from g_malloc
    size_t rows, columns;
    size_t dropped_rows; // that had an empty cell
    size_t total_line;   // of a last row that was left out as a total, or 0
} Table;

// An error is one line without the path. It is a BENCH_ERROR if another request might succeed.
bool table_load(const char *path, const TableRequest *request, Table *table, GError **error);
// How many columns that would give, by the first rows alone; 0 if it would fail on those.
size_t table_count_columns(const char *path, const TableRequest *request);
