#include "reports/load/samples.h"

#include <stdbool.h>
#include <stdint.h>

// Short enough that the digits and their power of ten are exact in a long double.
#define MAX_DIGITS_VALUE UINT64_C(100000000000000000)
enum { MAX_DECIMALS = 27 };

static void advance(Span *text, size_t count)
{
    *text = (Span){text->start + count, text->length - count};
}

static bool starts_with(Span text, char expected)
{
    return text.length > 0 && *text.start == expected;
}

// Takes any space after it too.
static bool take(Span *text, char expected)
{
    if (!starts_with(*text, expected))
        return false;
    advance(text, 1);
    *text = span_trimmed(*text);
    return true;
}

static size_t take_digits(Span *text, uint64_t *value)
{
    size_t count = 0;
    uint64_t sum = *value;
    for (; count < text->length && sum < MAX_DIGITS_VALUE; count++) {
        unsigned digit = (unsigned char)text->start[count] - (unsigned)'0';
        if (digit > 9)
            break;
        sum = 10 * sum + digit;
    }
    *value = sum;
    advance(text, count);
    return count;
}

static json_t *take_number(Span *text)
{
    static const long double tens[MAX_DECIMALS + 1] = {
        1e0L,  1e1L,  1e2L,  1e3L,  1e4L,  1e5L,  1e6L,  1e7L,  1e8L,  1e9L,
        1e10L, 1e11L, 1e12L, 1e13L, 1e14L, 1e15L, 1e16L, 1e17L, 1e18L, 1e19L,
        1e20L, 1e21L, 1e22L, 1e23L, 1e24L, 1e25L, 1e26L, 1e27L};
    const char *start = text->start;
    uint64_t digits = 0;
    size_t whole = take_digits(text, &digits);
    if (whole == 0 || (whole > 1 && *start == '0'))
        return NULL;
    size_t decimals = 0;
    if (starts_with(*text, '.')) {
        advance(text, 1);
        decimals = take_digits(text, &digits);
        if (decimals == 0)
            return NULL;
    }
    uint64_t shift = 0;
    if (text->length > 2 && strncmp(text->start, "e-", 2) == 0) {
        advance(text, 2);
        if (take_digits(text, &shift) == 0)
            return NULL;
    }
    if (decimals + shift > MAX_DECIMALS)
        return NULL;
    *text = span_trimmed(*text);
    return json_real((double)((long double)digits / tens[decimals + shift]));
}

static json_t *take_value(Span *text)
{
    if (!take(text, '['))
        return take_number(text);
    json_auto_t *list = json_array();
    do {
        if (json_array_append_new(list, take_number(text)) != 0)
            return NULL;
    } while (take(text, ','));
    return take(text, ']') ? json_incref(list) : NULL;
}

static bool take_member(Span *text, json_t *object)
{
    if (!starts_with(*text, '"'))
        return false;
    advance(text, 1);
    size_t length = 0;
    while (length < text->length &&
           (g_ascii_islower(text->start[length]) || text->start[length] == '_'))
        length++;
    const char *key = text->start;
    advance(text, length);
    return take(text, '"') && take(text, ':') &&
           json_object_setn_new(object, key, length, take_value(text)) == 0;
}

json_t *samples_parse(Span text)
{
    text = span_trimmed(text);
    if (!take(&text, '{'))
        return NULL;
    json_auto_t *object = json_object();
    do {
        if (!take_member(&text, object))
            return NULL;
    } while (take(&text, ','));
    return take(&text, '}') && text.length == 0 ? json_incref(object) : NULL;
}
