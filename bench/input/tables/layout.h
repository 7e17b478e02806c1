// Where a table's values are, and how they are spelt.
#pragma once

#include "bench/input/tables/sample.h"
#include "bench/input/tables/table.h"

typedef struct {
    char separator;
    size_t first_line;           // of the values
    size_t min_cells, max_cells; // in a row; more may follow if they are empty
    size_t line_step;            // from one row to the next: 2 if all are double-spaced, else 1
    GArray *columns;             // of size_t, from 0: those that are chosen
    // The decimal mark that the sample shows in those columns, and in the others; 0 for none.
    char mark, mark_elsewhere;
} Layout;

static inline size_t layout_column(const Layout *layout, size_t index)
{
    return g_array_index(layout->columns, size_t, index);
}

// With one column, nothing tells a blank line from an empty cell.
static inline bool layout_forbids_gaps(const Layout *layout, const TableRequest *request)
{
    return request->needs_every_row && layout->min_cells == 1;
}

bool layout_find(const char *path, const TableRequest *request, Layout *layout, GError **error);
void layout_clear(Layout *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)
