#include "reports/model/text.h"

#include <math.h>
#include <string.h>

enum { SHOWN_DIGITS = 3, MAX_DECIMALS = 12 };
#define MAX_PLAIN 1e15

static NumberText with_unit(NumberText number, const char *unit)
{
    if (*number.text)
        g_strlcat(number.text, unit, sizeof number.text);
    return number;
}

NumberText text_number(double value, int digits)
{
    NumberText number = {0};
    if (!isfinite(value))
        return number;
    int decimals = value == 0 ? 0 : MAX(0, digits - 1 - (int)floor(log10(fabs(value))));
    if (decimals > MAX_DECIMALS || fabs(value) >= MAX_PLAIN) {
        char format[sizeof "%.99g"];
        g_snprintf(format, sizeof format, "%%.%dg", digits);
        g_ascii_formatd(number.text, sizeof number.text, format, value);
        return number;
    }
    // Halves round away from zero, where printf would round them to even.
    uint64_t scaled = (uint64_t)round(fabs(value) * pow(10, decimals));
    for (; decimals > 0 && scaled % 10 == 0; decimals--)
        scaled /= 10;
    char backwards[sizeof number.text], *start = backwards + sizeof backwards;
    for (int place = -decimals; place <= 0 || scaled > 0; place++, scaled /= 10) {
        *--start = (char)('0' + scaled % 10);
        if (place == -1)
            *--start = '.';
    }
    if (value < 0)
        *--start = '-';
    memcpy(number.text, start, (size_t)(backwards + sizeof backwards - start));
    return number;
}

NumberText text_exact(double value)
{
    return text_number(value, MAX_DECIMALS);
}

NumberText text_count(double count)
{
    NumberText number = text_number(round(count), 1);
    for (size_t end = strlen(number.text); count < MAX_PLAIN && end > 3; end -= 3) {
        char *group = number.text + end - 3;
        memmove(group + 1, group, strlen(group) + 1);
        *group = ',';
    }
    return number;
}

NumberText text_size(uint64_t n)
{
    if (n < 1024 || (n & (n - 1)) != 0)
        return text_count((double)n);
    NumberText number;
    g_snprintf(number.text, sizeof number.text, "2^%d", ilogb((double)n));
    return number;
}

NumberText text_ms(double ms)
{
    if (ms >= 999.5)
        return with_unit(text_number(ms / 1000, SHOWN_DIGITS), " s");
    if (ms >= 0.9995)
        return with_unit(text_number(ms, SHOWN_DIGITS), " ms");
    return with_unit(text_number(ms * 1000, SHOWN_DIGITS), " µs");
}

NumberText text_ratio(double ratio)
{
    return with_unit(ratio >= 100 ? text_count(ratio) : text_number(ratio, 2), "×");
}

NumberText text_percent(double part)
{
    return with_unit(text_number(part * 100, 2), "%");
}

size_t text_mark_length(const char *text)
{
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

bool name_find(const char *const *names, const char *name, unsigned *index)
{
    for (unsigned i = 0; names[i]; i++) {
        if (g_strcmp0(names[i], name) == 0) {
            *index = i;
            return true;
        }
    }
    return false;
}

int text_order(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

const char *text_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

void text_list_add(GString *list, const char *separator, const char *format, ...)
{
    if (list->len > 0)
        g_string_append(list, separator);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(list, format, arguments);
    va_end(arguments);
}

void append_word(GString *command, const char *word)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=.,:/";
    // A record holds only printable UTF-8.
    const char *control = word;
    while (*control && !g_ascii_iscntrl(*control))
        control++;
    if (*control || !g_utf8_validate(word, -1, NULL)) {
        g_autofree char *escaped = g_strescape(word, NULL);
        g_autoptr(GString) inside = g_string_new(escaped);
        g_string_replace(inside, "'", "\\'", 0);
        g_string_append_printf(command, " $'%s'", inside->str);
        return;
    }
    g_autofree char *quoted = *word && !word[strspn(word, plain)] ? NULL : g_shell_quote(word);
    g_string_append_printf(command, " %s", quoted ? quoted : word);
}

void append_option(GString *command, const char *option, const char *value)
{
    if (!value)
        return;
    append_word(command, option);
    append_word(command, value);
}
