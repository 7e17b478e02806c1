#include "bench/input/tables/sample.h"

#include "bench/errors.h"
#include "bench/input/tables/cell.h"

enum { MAX_ROWS = 1000, MAX_BYTES = 1 << 18, MIN_ROWS = 8 };

static void clear_row(void *row)
{
    g_strfreev(((SampleRow *)row)->row.cells);
}

void sample_free(Sample *sample)
{
    if (sample)
        g_array_unref(sample->rows);
    g_free(sample);
}

// Returns its size in bytes.
static size_t add_row(Sample *sample, const Row *row)
{
    SampleRow copy = {.row = *row};
    copy.row.cells = g_new0(char *, row->count + 1);
    size_t bytes = 0;
    bool is_comment = g_str_has_prefix(row->cells[0], "# ") || g_str_equal(row->cells[0], "#");
    for (size_t i = 0; i < row->count; i++) {
        copy.row.cells[i] = g_strdup(row->cells[i]);
        copy.filled += *row->cells[i] != '\0';
        copy.numbers += !is_comment && cell_is_number(row->cells[i]);
        bytes += strlen(row->cells[i]) + 1;
    }
    g_array_append_val(sample->rows, copy);
    return bytes;
}

// An error ends the sample, and is worth reporting only if that has no number.
static Sample *read_by(const char *path, char separator, GError **error)
{
    Sample *sample = g_new(Sample, 1);
    *sample = (Sample){separator, g_array_new(false, false, sizeof(SampleRow))};
    g_array_set_clear_func(sample->rows, clear_row);
    g_autoptr(RowReader) reader = rows_open(path, separator, error);
    size_t bytes = 0;
    while (reader && sample->rows->len < (bytes < MAX_BYTES ? MAX_ROWS : MIN_ROWS)) {
        const Row *row = rows_next(reader, error);
        if (!row)
            break;
        bytes += row_length(row) > 0 ? add_row(sample, row) : 0;
    }
    return sample;
}

// The rows that have a number, and that the separator parts. White space may be mere padding.
static size_t score(const Sample *sample)
{
    size_t rows = 0;
    bool parts_cells = !g_ascii_isspace(sample->separator);
    for (size_t i = 0; i < sample->rows->len; i++) {
        const SampleRow *row = sample_at(sample, i);
        rows += row->numbers > 0 && (row->row.count > 1 || sample->separator == NO_SEPARATOR);
        parts_cells |= row->filled > 1;
    }
    return parts_cells ? rows : 0;
}

// Such as `3,-4`, whose parts are numbers though the whole is not.
static bool has_only_parted_numbers(const Sample *parted)
{
    for (size_t i = 0; i < parted->rows->len; i++) {
        const SampleRow *row = sample_at(parted, i);
        g_autofree char *joined = g_strjoinv(",", row->row.cells);
        if (row->numbers > 1 && row->numbers == row->row.count && !cell_is_number(joined))
            return true;
    }
    return false;
}

typedef enum { READS_EITHER_WAY, READS_AS_ONE, READS_AS_COLUMNS } Reading;

// A whole number has no zero in front, and no sign if it is 0. Decimals that are padded with zeros
// are all of one length.
static Reading reading_of_digits(const Sample *parted)
{
    size_t shortest = G_MAXSIZE, longest = 0;
    bool is_padded = false;
    for (size_t i = 0; i < parted->rows->len; i++) {
        const Row *row = &sample_at(parted, i)->row;
        const char *second = row_cell(row, 1);
        size_t length = strlen(second);
        if (sample_at(parted, i)->numbers == 0)
            continue;
        if (row->count == 1 || (length > 1 && *second == '0') || g_str_equal(row->cells[0], "-0"))
            return READS_AS_ONE;
        shortest = MIN(shortest, length);
        longest = MAX(longest, length);
        is_padded |= length > 1 && second[length - 1] == '0';
    }
    return is_padded && shortest < longest ? READS_AS_COLUMNS : READS_EITHER_WAY;
}

// For lines like `1,5`, which are numbers both whole and parted at their commas. The header
// decides, or else their digits, or else what is wanted of them.
static bool commas_part_columns(const Sample *parted, bool needs_two, bool *parts, GError **error)
{
    size_t first = 0;
    while (sample_at(parted, first)->numbers == 0)
        first++;
    const Row *above = first > 0 ? &sample_at(parted, first - 1)->row : NULL;
    bool stands_apart = above && above->line + 1 < sample_at(parted, first)->row.line;
    Reading reading = reading_of_digits(parted);
    if (above && above->count > 1 && !(stands_apart && reading == READS_AS_ONE))
        reading = READS_AS_COLUMNS;
    else if (above && above->cells[0][0] != '#' && !stands_apart &&
             !(needs_two && reading == READS_AS_COLUMNS))
        reading = READS_AS_ONE;
    *parts = reading != READS_AS_ONE;
    if (reading == READS_AS_COLUMNS || *parts == needs_two)
        return true;
    while (sample_at(parted, first)->numbers == 0 || sample_at(parted, first)->row.count == 1)
        first++;
    const Row *row = &sample_at(parted, first)->row;
    g_autofree char *joined = g_strjoinv(",", row->cells);
    g_autofree char *text = cell_text(joined);
    g_autofree char *shown = g_utf8_make_valid(text, (gssize)MIN(strlen(text), 40));
    return usage_error(error,
                       "line %zu, column 1: '%s' may be one number or %zu columns; put a line "
                       "right above it that names each column",
                       row->line, shown, row->count);
}

// Excel's `sep=;`.
static Sample *read_as_declared(const char *path, const Sample *whole)
{
    const char *first = whole->rows->len ? sample_at(whole, 0)->row.cells[0] : "";
    if (strlen(first) != strlen("sep=;") || g_ascii_strncasecmp(first, "sep=", 4) != 0)
        return NULL;
    Sample *sample = read_by(path, first[4], NULL);
    if (sample->rows->len > 0)
        g_array_remove_index(sample->rows, 0);
    return sample;
}

// Takes the first separator that suits most rows. Each may be in the cells that those before it
// part.
static Sample *read_as_found(const char *path, Sample **whole, bool needs_two, GError **error)
{
    g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func((GDestroyNotify)sample_free);
    size_t whole_score = score(*whole), best = whole_score;
    for (const char *separator = "\t;|, "; *separator; separator++) {
        g_ptr_array_add(samples, read_by(path, *separator, NULL));
        best = MAX(best, score(samples->pdata[samples->len - 1]));
    }
    for (unsigned i = 0; i < samples->len; i++) {
        const Sample *sample = samples->pdata[i];
        bool parts = 2 * score(sample) > best;
        bool is_contested = 2 * whole_score > best;
        if (parts && is_contested && sample->separator == ',' && !has_only_parted_numbers(sample) &&
            !commas_part_columns(sample, needs_two, &parts, error))
            return NULL;
        if (parts && !(is_contested && sample->separator == ' '))
            return g_ptr_array_steal_index(samples, i);
    }
    return g_steal_pointer(whole);
}

static bool has_number(const Sample *sample)
{
    for (size_t i = 0; i < sample->rows->len; i++)
        if (sample_at(sample, i)->numbers > 0)
            return true;
    return false;
}

Sample *sample_read(const char *path, bool needs_two, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(Sample) whole = read_by(path, NO_SEPARATOR, &cause);
    g_autoptr(Sample) sample = read_as_declared(path, whole);
    sample = sample ? sample : read_as_found(path, &whole, needs_two, error);
    if (!sample || has_number(sample))
        return g_steal_pointer(&sample);
    if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
    else if (sample->rows->len == 0)
        refuse_file(error, "the table has no rows; copy or save it again");
    else
        refuse_cell(error, &sample_at(sample, MIN(1, sample->rows->len - 1))->row, 0,
                    "is not a number, and up to line %zu there is none; give a table of plain "
                    "numbers, or a .npy, PNG or JPEG file",
                    sample_at(sample, sample->rows->len - 1)->row.line);
    return NULL;
}
