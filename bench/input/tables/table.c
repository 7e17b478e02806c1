#include "bench/input/tables/table.h"

#include "bench/errors.h"
#include "bench/input/tables/cache.h"
#include "bench/input/tables/cell.h"
#include "bench/input/tables/layout.h"
#include "kernels/problem.h"

#include <sys/stat.h>

typedef struct {
    const TableRequest *request;
    const Layout *layout;
    char mark; // the decimal mark, once a cell has shown it
    Table table;
    size_t capacity;  // in rows
    size_t last_line; // of the row before, or 0
} Parse;

static const char *mark_name(char mark)
{
    return mark == '.' ? "point" : "comma";
}

// The mark in 1,234 or 1.234 is decimal if it is the one that goes with the separator, and no other
// column says otherwise. Any other mark needs another column to explain it.
static bool learn_mark(Parse *parse, const Row *row, size_t column, GError **error)
{
    CellSpelling spelling = cell_spelling(row->cells[column]);
    if (spelling == SPELT_WITH_POINT || spelling == SPELT_WITH_COMMA)
        parse->mark = spelling == SPELT_WITH_POINT ? '.' : ',';
    if (spelling != SPELT_AMBIGUOUSLY)
        return true;
    char own = *strpbrk(row->cells[column], ".,"), elsewhere = parse->layout->mark_elsewhere;
    if (own != (parse->layout->separator == ';' ? ',' : '.'))
        parse->mark = elsewhere;
    else if (!elsewhere || elsewhere == own)
        parse->mark = own;
    return parse->mark ||
           refuse_cell(error, row, column,
                       "is ambiguous, as its %s may mark decimals or thousands; add a 0 to this "
                       "cell's end for decimals, or %c0 for thousands",
                       mark_name(own), own == '.' ? ',' : '.');
}

static bool read_cell(Parse *parse, const Row *row, size_t column, double *value, GError **error)
{
    const char *cell = row->cells[column];
    if (!parse->mark && strpbrk(cell, ".,") && !learn_mark(parse, row, column, error))
        return false;
    if (cell_number(cell, parse->mark == ',' ? ',' : '.', value))
        return true;
    if (cell_is_number(cell))
        return refuse_cell(error, row, column,
                           "is not a number with a decimal %s, as other cells have; write them "
                           "all alike",
                           mark_name(parse->mark));
    return refuse_cell(error, row, column, "is not a number; %s",
                       parse->request->needs_every_row ? "correct it"
                                                       : "correct it, or empty it to drop its row");
}

// A cell too many or too few puts those after it in the wrong columns.
static bool check_length(const Layout *layout, const Row *row, GError **error)
{
    if (row_length(row) > layout->max_cells)
        return refuse_cell(error, row, layout->max_cells,
                           "is past the table's last column; put quotes round a cell that holds "
                           "the separator");
    return row->count >= layout->min_cells ||
           refuse_cell(error, row, row->count - 1,
                       "ends its row, though the table has %zu columns; complete the row or "
                       "remove it",
                       layout->min_cells);
}

static bool check_gap(const Parse *parse, const Row *row, GError **error)
{
    size_t due = parse->last_line + parse->layout->line_step;
    return !parse->last_line || row->line <= due ||
           !layout_forbids_gaps(parse->layout, parse->request) ||
           usage_error(error,
                       "line %zu is blank, and %s can drop no row, as that would shift the rest; "
                       "fill it or remove it",
                       due, parse->request->taker);
}

static bool make_room(Parse *parse, GError **error)
{
    Table *table = &parse->table;
    if (table->rows == MAX_ELEMENTS)
        return refuse_file(error, "it has more than the limit of 2^28 rows; save a part of it");
    if (table->rows < parse->capacity)
        return true;
    parse->capacity += parse->capacity / 4 + 16;
    double *values =
        g_try_realloc_n(table->values, parse->capacity, table->columns * sizeof *values);
    if (!values)
        return refuse_file(error,
                           "there is not enough memory for more than %zu rows; save a part of it",
                           table->rows);
    table->values = values;
    return true;
}

static bool is_total(const char *cell)
{
    static const char *const labels[] = {"total", "totals", "total:", "grand total", "sum"};
    for (size_t i = 0; g_ascii_isalpha(*cell) && i < G_N_ELEMENTS(labels); i++)
        if (g_ascii_strcasecmp(cell, labels[i]) == 0)
            return true;
    return false;
}

static bool read_row(Parse *parse, const Row *row, GError **error)
{
    Table *table = &parse->table;
    if (!check_length(parse->layout, row, error) || !check_gap(parse, row, error) ||
        !make_room(parse, error))
        return false;
    parse->last_line = row->line;
    double *values = table->values + table->rows * table->columns;
    bool is_whole = true;
    for (size_t i = 0; i < table->columns; i++) {
        size_t column = layout_column(parse->layout, i);
        bool is_empty = !*row_cell(row, column);
        if (is_empty && parse->request->needs_every_row)
            return usage_error(error,
                               "line %zu, column %zu is empty, and %s can drop no row, as that "
                               "would shift the rest; fill it",
                               row->line, column + 1, parse->request->taker);
        if (!is_empty && !read_cell(parse, row, column, &values[i], error))
            return false;
        is_whole &= !is_empty;
    }
    table->rows += is_whole;
    table->dropped_rows += !is_whole;
    table->total_line = is_whole && is_total(row->cells[0]) ? row->line : 0;
    return true;
}

static bool read_rows(const char *path, Parse *parse, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(RowReader) reader = rows_open(path, parse->layout->separator, &cause);
    for (const Row *row = NULL; reader && (row = rows_next(reader, &cause));) {
        // In a table of one column, an empty cell is written as two quotes.
        bool is_blank = row_length(row) == 0 && (row->count != 1 || parse->layout->max_cells > 1);
        if (row->line >= parse->layout->first_line && !is_blank && !read_row(parse, row, error))
            return false;
    }
    if (cause) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    parse->table.rows -= parse->table.total_line != 0;
    return parse->table.rows > 0 ||
           refuse_file(error, "none of its rows has a number in every chosen column; choose "
                              "others with --columns");
}

// All that decides what the parse gives.
static char *cache_key(const char *path, const TableRequest *request, const Layout *layout)
{
    struct stat status = {0};
    stat(path, &status);
    GString *key = g_string_new(path);
    g_string_append_printf(key, " %jd %jd.%ld %d %zu %zu %zu %d", (intmax_t)status.st_size,
                           (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec,
                           layout->separator, layout->first_line, layout->min_cells,
                           layout->max_cells, request->needs_every_row);
    for (size_t i = 0; i < layout->columns->len; i++)
        g_string_append_printf(key, " %zu", layout_column(layout, i));
    return g_string_free(key, false);
}

size_t table_count_columns(const char *path, const TableRequest *request)
{
    g_auto(Layout) layout = {0};
    return layout_find(path, request, &layout, NULL) ? layout.columns->len : 0;
}

bool table_load(const char *path, const TableRequest *request, Table *table, GError **error)
{
    g_auto(Layout) layout = {0};
    if (!layout_find(path, request, &layout, error))
        return false;
    g_autofree char *key = cache_key(path, request, &layout);
    if (!table_cache_find(key, table)) {
        Parse parse = {.request = request,
                       .layout = &layout,
                       .mark = layout.mark,
                       .table.columns = layout.columns->len};
        if (!read_rows(path, &parse, error)) {
            g_free(parse.table.values);
            return false;
        }
        *table = parse.table;
        table_cache_add(key, table);
    }
    if (table->dropped_rows > 0)
        add_note(request->notes, "%s: %zu of %zu rows have an empty cell%s%s, and are dropped.",
                 path, table->dropped_rows, table->dropped_rows + table->rows,
                 request->columns ? " in --columns " : "",
                 request->columns ? request->columns : "");
    if (table->total_line > 0)
        add_note(request->notes, "%s: line %zu is a total, and is left out.", path,
                 table->total_line);
    return true;
}
