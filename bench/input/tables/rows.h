// Reads a text file as rows of cells, holding one row at a time.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { NO_SEPARATOR = '\0' }; // each row is one cell

typedef struct {
    size_t line; // where it starts, from 1
    size_t count;
    char **cells; // trimmed, and without their quotes
} Row;

// Empty past the row's end.
static inline const char *row_cell(const Row *row, size_t column)
{
    return column < row->count ? row->cells[column] : "";
}

// Up to the last cell that is not empty.
size_t row_length(const Row *row);

typedef struct RowReader RowReader;

// Whether a file that starts so is text: UTF-16 with its byte-order mark, or a superset of ASCII.
bool starts_as_text(const char *bytes, size_t size);

// With a space as the separator, a run of them counts once.
RowReader *rows_open(const char *path, char separator, GError **error);
// Lasts until the next call. NULL at the end, and on an error. Blank lines give no row.
const Row *rows_next(RowReader *reader, GError **error);
void rows_close(RowReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RowReader, rows_close)

// Names the cell by its line and column, and quotes it before the rest. Returns false.
bool refuse_cell(GError **error, const Row *row, size_t column, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
// As UTF-8 on one line. The caller frees it.
char *cell_text(const char *cell);
