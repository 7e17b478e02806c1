#include "bench/input/numbers.h"

#include "bench/errors.h"
#include "kernels/problem.h"
#include "reports/model/record.h"

#include <math.h>

// NAN unless `text` is digits alone.
static double whole_number(const char *text)
{
    return *text && !text[strspn(text, "0123456789")] ? g_ascii_strtod(text, NULL) : (double)NAN;
}

// Reads a count in any notation. A double holds whatever overflows, for the caller to refuse.
static double count_of(const char *text)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    char *mark = lower + strspn(lower, "0123456789");
    char kind = *mark;
    const char *rest = kind ? mark + 1 : mark;
    *mark = '\0';
    double first = whole_number(lower);
    if (kind == '^')
        return isnan(first + whole_number(rest)) ? (double)NAN : pow(first, whole_number(rest));
    if (kind == 'x')
        return first * whole_number(rest);
    const char *unit = strchr("kmg", kind);
    if (*rest || !unit)
        return NAN;
    return *unit ? ldexp(first, 10 * (4 - (int)strlen(unit))) : first;
}

// Lists are split at commas, so 1,000 arrives as 1 and 000.
static bool check_no_leading_zero(const char *what, const char *text, GError **error)
{
    return text[0] != '0' || !g_ascii_isdigit(text[1]) ||
           usage_error(error,
                       "%s cannot have a leading zero, as '%s' has; a comma separates the items "
                       "of a list, so write 1000 and not 1,000",
                       what, text);
}

static bool parse_size(const char *text, size_t *size, GError **error)
{
    if (!check_no_leading_zero("a size", text, error))
        return false;
    double count = count_of(text);
    if (isnan(count))
        return usage_error(error,
                           "cannot read the size '%s'; write 1000, 64K, 4M, 2^20, "
                           "1920x1080 or a range such as 2^10..2^24",
                           text);
    if (count < 1 || count > MAX_ELEMENTS)
        return usage_error(error, "the size %s is outside the limits of 1 to 2^28 elements", text);
    *size = (size_t)count;
    return true;
}

bool parse_sizes(const char *text, GArray *sizes, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    size_t first = 0;
    size_t last = 0;
    const char *start = ends[0] ? ends[0] : "";
    if (!parse_size(start, &first, error) || !parse_size(ends[1] ? ends[1] : start, &last, error))
        return false;
    if (first > last)
        return usage_error(error, "the size range %s runs backwards", text);
    for (size_t size = first; size < last; size *= 2)
        g_array_append_val(sizes, size);
    g_array_append_val(sizes, last);
    return true;
}

bool parse_number(const char *what, const char *text, uint64_t min, uint64_t max, uint32_t *number,
                  GError **error)
{
    if (!check_no_leading_zero(what, text, error))
        return false;
    double count = count_of(text);
    if (!(count >= (double)min && count <= (double)max))
        return usage_error(error,
                           "%s takes a whole number from %" G_GUINT64_FORMAT
                           " to %" G_GUINT64_FORMAT ", not '%s'",
                           what, min, max, text);
    *number = (uint32_t)count;
    return true;
}

bool parse_real(const char *what, const char *text, double min, double max, double *real,
                GError **error)
{
    char *end = NULL;
    *real = g_ascii_strtod(text, &end);
    if (end == text || *end || !(*real >= min && *real <= max))
        return usage_error(error, "%s takes a number from %g to %g, not '%s'", what, min, max,
                           text);
    return true;
}

bool parse_range(const char *text, double *lo, double *hi, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(text, ":", -1);
    if (g_strv_length(ends) != 2)
        return usage_error(error, "--range takes LO:HI, such as 0:1, not '%s'", text);
    if (!parse_real("each end of --range", ends[0], -MAX_BOUND, MAX_BOUND, lo, error) ||
        !parse_real("each end of --range", ends[1], -MAX_BOUND, MAX_BOUND, hi, error))
        return false;
    return *lo < *hi || usage_error(error, "--range %s is empty: LO must be below HI", text);
}

bool parse_extent(const char *text, Bounds extent[2], GError **error)
{
    if (!g_regex_match_simple("^[^:,]*:[^:,]*,[^:,]*:[^:,]*$", text, G_REGEX_RAW, 0))
        return usage_error(
            error, "--extent takes auto or X0:X1,Y0:Y1, such as -180:180,-90:90, not '%s'", text);
    g_auto(GStrv) ends = g_strsplit_set(text, ":,", -1);
    for (size_t axis = 0; axis < 2; axis++) {
        const char *what = "each end of --extent";
        if (!parse_real(what, ends[2 * axis], -MAX_BOUND, MAX_BOUND, &extent[axis].lo, error) ||
            !parse_real(what, ends[2 * axis + 1], -MAX_BOUND, MAX_BOUND, &extent[axis].hi, error))
            return false;
        if (extent[axis].lo == extent[axis].hi)
            return usage_error(error, "--extent %s is empty: the ends of %s must differ", text,
                               axis ? "y" : "x");
    }
    return true;
}

bool parse_grid(const char *text, uint32_t *width, uint32_t *height, GError **error)
{
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    if (g_strv_length(sides) != 2)
        return usage_error(error, "--grid takes WxH, such as 256x256, not '%s'", text);
    if (!parse_number("each side of --grid", sides[0], 1, MAX_GRID_SIDE, width, error) ||
        !parse_number("each side of --grid", sides[1], 1, MAX_GRID_SIDE, height, error))
        return false;
    return *width * *height <= MAX_GRID_CELLS ||
           usage_error(error, "--grid %s is past the limit of %d cells", text, MAX_GRID_CELLS);
}

bool parse_shard(const char *text, uint32_t *index, uint32_t *count, GError **error)
{
    // Scripts may pad these, as in 01/10.
    g_autoptr(GRegex) padding = g_regex_new("\\b0+(?=\\d)", G_REGEX_RAW, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(padding, text, -1, 0, "", 0, NULL);
    g_auto(GStrv) parts = g_strsplit(bare, "/", -1);
    if (g_strv_length(parts) != 2)
        return usage_error(error, "--shard takes I/N, such as 1/4, not '%s'", text);
    return parse_number("the N of --shard I/N", parts[1], 1, MAX_SHARDS, count, error) &&
           parse_number("the I of --shard I/N", parts[0], 1, *count, index, error);
}
