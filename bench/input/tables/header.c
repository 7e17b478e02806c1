#include "bench/input/tables/header.h"

#include "bench/input/tables/cell.h"

// What stands for no value, in lower case.
#define MISSING "#?n/?a|null|none|missing|\\p{Pd}+|[.?]+|#\\S+[!?]"

// NumPy writes its header as a comment.
static char *name_of(const char *cell)
{
    return cell_text(cell + (g_str_has_prefix(cell, "# ") ? 2 : 0));
}

static char *folded(const char *cell)
{
    g_autofree char *name = name_of(cell);
    g_autofree char *lower = g_utf8_casefold(name, -1);
    return g_utf8_normalize(lower, -1, G_NORMALIZE_ALL);
}

bool names_match(const char *a, const char *b)
{
    g_autofree char *first = folded(a);
    g_autofree char *second = folded(b);
    return g_str_equal(first, second);
}

size_t column_number(const char *text, size_t count)
{
    guint64 number = 0;
    return g_ascii_string_to_unsigned(text, 10, 1, count, &number, NULL) ? (size_t)number : 0;
}

// Of the rows with the usual count of cells, the last with the most numbers.
static const Row *typical_row(const Sample *sample)
{
    size_t usual = 0, lead = 0; // Boyer and Moore's majority vote
    for (size_t i = 0; i < sample->rows->len; i++) {
        const SampleRow *row = sample_at(sample, i);
        if (row->numbers > 0 && row->row.count == usual) {
            lead++;
        } else if (row->numbers > 0 && lead-- <= 1) {
            usual = row->row.count;
            lead = 1;
        }
    }
    const SampleRow *typical = NULL;
    for (size_t i = 0; i < sample->rows->len; i++) {
        const SampleRow *row = sample_at(sample, i);
        if (row->row.count == usual && (!typical || row->numbers >= typical->numbers))
            typical = row;
    }
    g_assert(typical);
    return &typical->row;
}

// How many of its cells are text where the typical row has a number.
static size_t count_labels(const Row *row, const Row *typical)
{
    size_t labels = 0;
    for (size_t i = 0; i < typical->count; i++)
        labels += cell_is_text(row_cell(row, i)) && cell_is_number(typical->cells[i]);
    return labels;
}

// Such as `n/a`, `#DIV/0!` or `about 5`.
static bool has_spoilt_number(const Row *row, const Row *typical)
{
    for (size_t i = 0; i < typical->count; i++) {
        g_autofree char *text = folded(row_cell(row, i));
        if (cell_is_number(typical->cells[i]) &&
            g_regex_match_simple("^(" MISSING ")$|(?<!\\w)\\d", text, 0, 0))
            return true;
    }
    return false;
}

// Whether it has the cells of a row of values, and is no comment.
static bool fits(const Row *row, const Row *typical)
{
    return row->count == typical->count && !g_str_has_prefix(row->cells[0], "# ");
}

// Whether each of its labels is less like a name than like `n/a`, `$5`, `10.7E` or `N59.9`.
static bool is_spoilt_row(const Row *row, const Row *typical)
{
    static const char pattern[] =
        "^(" MISSING "|[nsew] ?\\d+[.,]\\d+|"
        "[^\\pL\\d#]*\\d[\\d.,\u00B0\u2032'\" ]*(?!st|nd|rd|th)\\pL{0,3}[^\\pL\\d]*)$";
    if (!fits(row, typical))
        return false;
    for (size_t i = 0; i < typical->count; i++) {
        g_autofree char *text = folded(row->cells[i]);
        if (cell_is_number(typical->cells[i]) && cell_is_text(row->cells[i]) &&
            !g_regex_match_simple(pattern, text, 0, 0))
            return false;
    }
    return count_labels(row, typical) > 0;
}

static bool has_names(const Row *row, GStrv wanted, size_t count)
{
    bool any = false;
    for (; *wanted; wanted++) {
        if (column_number(*wanted, count))
            continue;
        size_t i = 0;
        while (i < row->count && !names_match(row->cells[i], *wanted))
            i++;
        if (i == row->count)
            return false;
        any = true;
    }
    return any;
}

// Goes up from the first sound row to the nearest with labels, unless the one above that is more
// like a header. Returns the row after it, or else after any title.
static size_t guess_header(const Sample *sample, size_t sound, const Row *typical, bool *is_guessed)
{
    for (size_t i = sound; i-- > 0;) {
        const Row *row = &sample_at(sample, i)->row;
        size_t labels = count_labels(row, typical);
        if (sample_at(sample, i)->numbers > 0 || labels == 0 || is_spoilt_row(row, typical))
            continue;
        const SampleRow *above = i > 0 ? sample_at(sample, i - 1) : NULL;
        if (!above || above->numbers > 0 || above->row.line + 1 < row->line ||
            above->row.cells[0][0] == '#') {
            *is_guessed = fits(row, typical) && has_spoilt_number(row, typical);
            return i + 1;
        }
        size_t labels_above = count_labels(&above->row, typical);
        if (labels_above > labels || (labels_above == labels && has_spoilt_number(row, typical)))
            continue;
        *is_guessed = labels_above == labels;
        return i + 1;
    }
    size_t first = 0;
    while (sample_at(sample, first)->numbers == 0 && sample_at(sample, first)->filled == 1 &&
           !is_spoilt_row(&sample_at(sample, first)->row, typical))
        first++;
    return first;
}

static size_t find_first_row(const Sample *sample, const Row *typical, GStrv wanted,
                             bool *is_guessed)
{
    size_t sound = 0;
    while (sample_at(sample, sound)->numbers == 0 ||
           sample_at(sample, sound)->row.count != typical->count ||
           count_labels(&sample_at(sample, sound)->row, typical) > 0)
        sound++;
    // Names may be numbers, such as years.
    for (size_t i = sound + 1; wanted && i-- > 0;)
        if (has_names(&sample_at(sample, i)->row, wanted, typical->count))
            return i + 1;
    return guess_header(sample, sound, typical, is_guessed);
}

Header header_find(const Sample *sample, GStrv wanted)
{
    const Row *typical = typical_row(sample);
    Header header = {0};
    header.first_row = find_first_row(sample, typical, wanted, &header.is_guessed);
    Row row = header.first_row ? sample_at(sample, header.first_row - 1)->row : (Row){0};
    bool is_comment = row_cell(&row, 0)[0] == '#';
    if (is_comment && sample->separator == ' ' && !row.cells[0][1])
        row = (Row){.line = row.line, .count = row.count - 1, .cells = row.cells + 1};
    // What does not look like a title has to fit the rows, or their cells may have slipped.
    bool stands_apart = header.first_row < sample->rows->len &&
                        row.line + 1 < sample_at(sample, header.first_row)->row.line;
    if (row.count != typical->count && !(wanted && has_names(&row, wanted, typical->count)) &&
        (row_length(&row) == 1 || is_comment || stands_apart || has_spoilt_number(&row, typical)))
        row = (Row){0};

    header.line = row.line;
    header.max_cells = row.line ? row.count : typical->count;
    header.min_cells = row_length(row_length(&row) > 1 ? &row : typical);
    header.names = g_new0(char *, header.max_cells + 1);
    for (size_t i = 0; i < header.max_cells; i++)
        header.names[i] = name_of(row_cell(&row, i));
    return header;
}

void header_clear(Header *header)
{
    g_strfreev(header->names);
}
