#include "bench/input/tables/point_columns.h"

#include <stdint.h>

#define NO_COLUMN SIZE_MAX

// A name as it stands goes before a word in a name, as in `pickup_lon` or `x (m)`.
static const char *const name_forms[][2] = {{"^(", ")$"}, {"(?<!\\pL)(", ")(?!\\pL)"}};

static bool has_name(const Header *header, size_t column, const char *pattern)
{
    return g_regex_match_simple(pattern, header->names[column], G_REGEX_CASELESS, 0);
}

// NO_COLUMN unless just one has such a name.
static size_t find_column(const Header *header, const char *names)
{
    for (size_t form = 0; form < G_N_ELEMENTS(name_forms); form++) {
        g_autofree char *pattern =
            g_strconcat(name_forms[form][0], names, name_forms[form][1], NULL);
        size_t found = NO_COLUMN, count = 0;
        for (size_t i = 0; i < header->max_cells && count < 2; i++) {
            if (has_name(header, i, pattern)) {
                found = i;
                count++;
            }
        }
        if (count > 0)
            return count == 1 ? found : NO_COLUMN;
    }
    return NO_COLUMN;
}

static bool find_coordinates(const Header *header, size_t at[2])
{
    static const char *const pairs[][2] = {
        {"lon|long|lng|\\pL*longitude", "lat|\\pL*latitude"}, {"x", "y"}, {"easting", "northing"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        at[0] = find_column(header, pairs[i][0]);
        at[1] = find_column(header, pairs[i][1]);
        if (at[0] != NO_COLUMN && at[1] != NO_COLUMN && at[0] != at[1])
            return true;
    }
    return false;
}

// The one column of numbers that is no coordinate and does not number the rows, if there is one.
static size_t find_other(const Header *header, const GArray *columns, const size_t at[2])
{
    size_t found = NO_COLUMN, count = 0;
    for (unsigned i = 0; i < columns->len && count < 2; i++) {
        size_t column = g_array_index(columns, size_t, i);
        if (column != at[0] && column != at[1] &&
            !has_name(header, column, "^([fo]|object)?id$|[ _.]id$|^(index|idx|row|no\\.?|#|x)$")) {
            found = column;
            count++;
        }
    }
    return count == 1 ? found : NO_COLUMN;
}

bool point_columns_choose(const Header *header, bool takes_weight, GArray *columns)
{
    size_t at[2];
    if (!find_coordinates(header, at))
        return false;
    size_t named = find_column(header, "weights?|^w$");
    size_t weight = named != NO_COLUMN ? named : find_other(header, columns, at);
    bool has_weight = takes_weight && weight != NO_COLUMN && weight != at[0] && weight != at[1];
    g_array_append_vals(g_array_set_size(columns, 0), at, 2);
    if (has_weight)
        g_array_append_val(columns, weight);
    return !has_weight || weight == named;
}
