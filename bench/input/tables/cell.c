#include "bench/input/tables/cell.h"

#include <float.h>
#include <glib.h>
#include <math.h>

enum { MAX_NUMBER_BYTES = 512, MAX_EXACT_DIGITS = 15 };

static size_t copy_digits(const char **from, char **to)
{
    size_t count = 0;
    for (; **from >= '0' && **from <= '9'; count++)
        *(*to)++ = *(*from)++;
    return count;
}

// Of the sign that groups thousands, if `text` starts with one. A plain space may part two columns.
static size_t grouping_length(const char *text, char mark)
{
    static const char *const signs[] = {".", ",", "'", "\u2019", "\u00A0", "\u202F", "\xA0"};
    for (size_t i = 0; *text && *text != mark && i < G_N_ELEMENTS(signs); i++)
        if (g_str_has_prefix(text, signs[i]))
            return strlen(signs[i]);
    return 0;
}

// Copies the digits and the mark, as C spells them.
static bool copy_mantissa(const char **from, char **to, char mark)
{
    bool may_group = **from != '0';
    size_t digits = copy_digits(from, to);
    may_group &= digits >= 1 && digits <= 3;
    for (size_t length = 0; may_group && (length = grouping_length(*from, mark));) {
        *from += length;
        if (copy_digits(from, to) != 3)
            return false;
    }
    if (**from != mark)
        return digits > 0;
    ++*from;
    *(*to)++ = '.';
    size_t decimals = copy_digits(from, to);
    // A comma at either end is a separator.
    return mark == '.' ? digits + decimals > 0 : digits > 0 && decimals > 0;
}

// Up to 15 digits and their power of ten are exact as doubles, so one division rounds as strtod
// does.
static double plain_value(const char *plain)
{
    double whole = 0, scale = 1;
    bool is_past_point = false;
    for (const char *at = plain; *at; at++) {
        if (at - plain == MAX_EXACT_DIGITS || *at > '9' || FLT_EVAL_METHOD != 0)
            return g_ascii_strtod(plain, NULL);
        scale *= is_past_point ? 10 : 1;
        is_past_point |= *at == '.';
        whole = *at == '.' ? whole : 10 * whole + (*at - '0');
    }
    return whole / scale;
}

static bool read_magnitude(const char *cell, char mark, double *value)
{
    char plain[MAX_NUMBER_BYTES], *to = plain;
    if (strlen(cell) >= sizeof plain || !copy_mantissa(&cell, &to, mark))
        return false;
    if (*cell == 'e' || *cell == 'E') {
        *to++ = *cell++;
        if (*cell == '+' || *cell == '-')
            *to++ = *cell++;
        if (copy_digits(&cell, &to) == 0)
            return false;
    }
    *to = '\0';
    *value = plain_value(plain);
    return !*cell && isfinite(*value);
}

static bool read_word(const char *cell, double *value)
{
    bool is_nan = g_ascii_strcasecmp(cell, "nan") == 0;
    *value = is_nan ? (double)NAN : (double)INFINITY;
    return is_nan || g_ascii_strcasecmp(cell, "inf") == 0 ||
           g_ascii_strcasecmp(cell, "infinity") == 0;
}

bool cell_number(const char *cell, char mark, double *value)
{
    static const char minus[] = "\u2212";
    size_t sign = strncmp(cell, minus, strlen(minus)) == 0 ? strlen(minus) : *cell == '-';
    const char *magnitude = cell + sign + (*cell == '+');
    if (!read_magnitude(magnitude, mark, value) && !read_word(magnitude, value))
        return false;
    *value = sign ? -*value : *value;
    return true;
}

CellSpelling cell_spelling(const char *cell)
{
    double value = 0;
    bool with_point = cell_number(cell, '.', &value);
    if (!strpbrk(cell, ".,"))
        return with_point ? SPELT_WITHOUT_MARK : SPELT_AS_TEXT;
    if (cell_number(cell, ',', &value))
        return with_point ? SPELT_AMBIGUOUSLY : SPELT_WITH_COMMA;
    return with_point ? SPELT_WITH_POINT : SPELT_AS_TEXT;
}
