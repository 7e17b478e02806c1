// The one way that text gets into HTML, SVG and XML.
#include "reports/formats/formats.h"

void markup_add(GString *markup, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *piece = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(markup, piece);
}
