#include "reports/formats/markup.h"

#include <string.h>

static void append_escaped(GString *markup, const char *text)
{
    if (!strpbrk(text, "<>&'\"")) {
        g_string_append(markup, text);
        return;
    }
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append(markup, escaped);
}

static gboolean has_only_text_arguments(const char *format)
{
    const char *conversion = strchr(format, '%');
    while (conversion && conversion[1] == 's')
        conversion = strchr(conversion + 1, '%');
    return conversion == NULL;
}

void markup_add(GString *markup, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    // GLib formats everything twice over, which the rows of a large report cannot afford.
    if (has_only_text_arguments(format)) {
        for (const char *next = NULL; (next = strchr(format, '%')); format = next + 2) {
            g_string_append_len(markup, format, next - format);
            append_escaped(markup, va_arg(arguments, const char *));
        }
        g_string_append(markup, format);
    } else {
        g_autofree char *piece = g_markup_vprintf_escaped(format, arguments);
        g_string_append(markup, piece);
    }
    va_end(arguments);
}
