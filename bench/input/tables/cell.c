#include "bench/input/tables/cell.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdint.h>

enum { MAX_NUMBER_BYTES = 512 };
enum { MAX_DECIMALS = 24 }; // as many fives leave a byte of 64 bits free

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

// The nearest double to digits / 10^decimals. Long division by the fives gives more bits than a
// double has, and any remainder sets the last, so that the conversion rounds them rightly.
static double divide_by_tens(uint64_t digits, int decimals)
{
    uint64_t fives = 1;
    for (int i = 0; i < decimals; i++)
        fives *= 5;
    if (FLT_EVAL_METHOD == 0 && (digits | fives) >> DBL_MANT_DIG == 0) // both are exact as doubles
        return (double)digits / ((double)fives * (double)(1 << decimals));
    uint64_t quotient = digits / fives, rest = digits % fives;
    int exponent = -decimals;
    for (; rest != 0 && quotient >> (DBL_MANT_DIG + 2) == 0; exponent -= CHAR_BIT) {
        quotient = quotient << CHAR_BIT | (rest << CHAR_BIT) / fives;
        rest = (rest << CHAR_BIT) % fives;
    }
    return ldexp((double)(quotient | (rest != 0)), exponent);
}

// As strtod, which takes most of a table's time, and in a browser ten times as long again.
static double plain_value(const char *plain)
{
    uint64_t digits = 0;
    const char *at = plain, *point = NULL;
    for (; *at && *at <= '9' && digits < UINT64_MAX / 10; at++) {
        if (*at == '.')
            point = at;
        else
            digits = 10 * digits + (uint64_t)(*at - '0');
    }
    long exponent = *at > '9' ? strtol(at + 1, NULL, 10) : 0;
    long decimals = point ? at - point - 1 : 0;
    if ((*at && *at <= '9') || exponent > decimals || exponent < decimals - MAX_DECIMALS)
        return g_ascii_strtod(plain, NULL);
    return divide_by_tens(digits, (int)(decimals - exponent));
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
