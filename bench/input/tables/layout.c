#include "bench/input/tables/layout.h"

#include "bench/errors.h"
#include "bench/input/tables/cell.h"
#include "bench/input/tables/header.h"
#include "bench/input/tables/point_columns.h"

enum { LISTED_COLUMNS = 20, MIN_DOUBLE_SPACED_ROWS = 4 };

// Such as "1 (lon), 2 (lat)". With no `columns`, all of them.
static char *describe(const Header *header, const GArray *columns)
{
    GString *text = g_string_new(NULL);
    size_t count = columns ? columns->len : header->max_cells;
    for (size_t i = 0; i < MIN(count, LISTED_COLUMNS); i++) {
        size_t column = columns ? g_array_index(columns, size_t, i) : i;
        g_string_append_printf(text, "%s%zu", i ? ", " : "", column + 1);
        g_autofree char *name = g_utf8_make_valid(header->names[column],
                                                  (gssize)MIN(strlen(header->names[column]), 60));
        if (*name)
            g_string_append_printf(text, " (%s)", name);
    }
    g_string_append(text, count > LISTED_COLUMNS ? ", ..." : "");
    return g_string_free(text, false);
}

static bool choose_column(const Header *header, const char *wanted, GArray *columns, GError **error)
{
    g_autofree char *text = cell_text(wanted);
    size_t number = column_number(wanted, header->max_cells);
    bool is_name = number == 0 && *wanted;
    for (size_t i = 0; is_name && i < header->max_cells; i++) {
        if (!names_match(header->names[i], wanted))
            continue;
        if (number)
            return refuse_file(error,
                               "line %zu, column %zu: '%s' names column %zu too; give --columns "
                               "the number of one",
                               header->line, i + 1, text, number);
        number = i + 1;
    }
    g_autofree char *all = describe(header, NULL);
    if (!number)
        return refuse_file(error, "it has no column '%s'%s; --columns can take %s", text,
                           header->line ? "" : ", and no header", all);
    g_array_append_vals(columns, &(size_t){number - 1}, 1);
    return true;
}

// Whether any row of values has a cell of that kind in the column.
static bool column_has(const Sample *sample, const Header *header, size_t column,
                       bool (*is_of_kind)(const char *cell))
{
    for (size_t i = header->first_row; i < sample->rows->len; i++)
        if (is_of_kind(row_cell(&sample_at(sample, i)->row, column)))
            return true;
    return false;
}

// Returns whether that leaves out a column that the user can see.
static bool choose_numbers(const Sample *sample, const Header *header, GArray *columns)
{
    // pandas and R write the rows' numbers first, under no name.
    bool has_index = header->max_cells > 1 && !*header->names[0] && *header->names[1];
    bool leaves_out = has_index;
    for (size_t i = 0; i < header->max_cells; i++) {
        if ((i > 0 || !has_index) && column_has(sample, header, i, cell_is_number))
            g_array_append_val(columns, i);
        else
            leaves_out |= *header->names[i] || column_has(sample, header, i, cell_is_text);
    }
    return leaves_out;
}

// With too few, a column that holds text may have been meant, so its cell is named.
static bool check_count(const Sample *sample, const Header *header, const GArray *columns,
                        const TableRequest *request, GError **error)
{
    if (columns->len >= request->min_columns && columns->len <= request->max_columns)
        return true;
    g_autoptr(GString) cause = g_string_new(NULL);
    g_string_printf(cause, "%s takes %zu", request->taker, request->min_columns);
    if (request->max_columns > request->min_columns)
        g_string_append_printf(cause, " to %zu", request->max_columns);
    g_string_append(cause, request->max_columns > 1 ? " columns" : " column");
    g_autofree char *list = describe(header, columns);
    if (request->columns)
        return usage_error(error, "%s, and --columns names %u", cause->str, columns->len);
    if (columns->len > request->max_columns)
        return usage_error(error, "%s, and %u hold numbers: %s; choose with --columns", cause->str,
                           columns->len, list);
    const Row *row = &sample_at(sample, MIN(header->first_row, sample->rows->len - 1))->row;
    for (size_t i = 0; i < row->count; i++) {
        g_autoptr(GError) cell = NULL;
        if (cell_is_text(row->cells[i]) && !refuse_cell(&cell, row, i, "is not a number"))
            return usage_error(error, "%s, and %u hold numbers; %s", cause->str, columns->len,
                               cell->message);
    }
    return usage_error(error, "%s of numbers, and the table has %u", cause->str, columns->len);
}

static bool choose_by_default(const char *path, const Sample *sample, const Header *header,
                              const TableRequest *request, GArray *columns, GError **error)
{
    bool leaves_out = choose_numbers(sample, header, columns);
    unsigned numbers = columns->len;
    bool is_named =
        request->takes_points && point_columns_choose(header, request->max_columns > 2, columns);
    if (!check_count(sample, header, columns, request, error))
        return false;
    g_autofree char *list = describe(header, columns);
    if (request->takes_points) {
        if (leaves_out || columns->len < numbers || (header->line && !is_named))
            add_note(request->notes,
                     "%s: %s are taken from columns %s; --columns chooses otherwise.", path,
                     columns->len > 2 ? "x, y and weight" : "x and y", list);
        return true;
    }
    bool starts_with_y = columns->len > 1 && g_regex_match_simple("^\\d+ \\((y|lat|latitude)\\)",
                                                                  list, G_REGEX_CASELESS, 0);
    if (leaves_out || starts_with_y)
        add_note(request->notes, "%s: its columns are taken as %s; --columns chooses otherwise.",
                 path, list);
    return true;
}

static char find_mark(const Sample *sample, const Header *header, size_t column)
{
    for (size_t i = header->first_row; i < sample->rows->len; i++) {
        CellSpelling spelling = cell_spelling(row_cell(&sample_at(sample, i)->row, column));
        if (spelling == SPELT_WITH_POINT || spelling == SPELT_WITH_COMMA)
            return spelling == SPELT_WITH_POINT ? '.' : ',';
    }
    return 0;
}

static void find_marks(const Sample *sample, const Header *header, Layout *layout)
{
    for (size_t i = 0; i < layout->columns->len && !layout->mark; i++)
        layout->mark = find_mark(sample, header, layout_column(layout, i));
    for (size_t i = 0; i < header->max_cells && !layout->mark && !layout->mark_elsewhere; i++)
        layout->mark_elsewhere = find_mark(sample, header, i);
}

// Python's csv module on Windows leaves a blank line after every row.
static size_t find_line_step(const Sample *sample, const Header *header)
{
    for (size_t i = header->first_row + 1; i < sample->rows->len; i++)
        if (sample_at(sample, i)->row.line == sample_at(sample, i - 1)->row.line + 1)
            return 1;
    return sample->rows->len - header->first_row >= MIN_DOUBLE_SPACED_ROWS ? 2 : 1;
}

static bool needs_two_columns(const TableRequest *request, GStrv wanted)
{
    if (!wanted)
        return request->min_columns > 1;
    return wanted[1] || column_number(wanted[0], G_MAXSIZE) > 1;
}

bool layout_find(const char *path, const TableRequest *request, Layout *layout, GError **error)
{
    if (request->columns && !*request->columns)
        return refuse_file(error,
                           "--columns names no column; give names or numbers, such as lon,lat");
    g_auto(GStrv) wanted = request->columns ? g_strsplit(request->columns, ",", -1) : NULL;
    for (GStrv name = wanted; name && *name; name++)
        g_strstrip(*name);
    g_autoptr(Sample) sample = sample_read(path, needs_two_columns(request, wanted), error);
    if (!sample)
        return false;
    g_auto(Header) header = header_find(sample, wanted);
    if (header.first_row == sample->rows->len)
        return refuse_file(error, "no row follows its header; copy or save it again");
    *layout = (Layout){.separator = sample->separator,
                       .first_line = sample_at(sample, header.first_row)->row.line,
                       .min_cells = header.min_cells,
                       .max_cells = header.max_cells,
                       .line_step = find_line_step(sample, &header),
                       .columns = g_array_new(false, false, sizeof(size_t))};
    for (GStrv name = wanted; name && *name; name++)
        if (!choose_column(&header, *name, layout->columns, error))
            return false;
    if (wanted ? !check_count(sample, &header, layout->columns, request, error)
               : !choose_by_default(path, sample, &header, request, layout->columns, error))
        return false;
    bool starts_after_gap = header.line && header.line + layout->line_step < layout->first_line;
    if (header.is_guessed || (starts_after_gap && layout_forbids_gaps(layout, request)))
        add_note(request->notes, "%s: its values are taken to start at line %zu.", path,
                 layout->first_line);
    find_marks(sample, &header, layout);
    return true;
}

void layout_clear(Layout *layout)
{
    g_clear_pointer(&layout->columns, g_array_unref);
}
