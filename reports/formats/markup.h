// The one way that text gets into HTML, SVG and XML.
#pragma once

#include <glib.h>

// Appends `format` as markup, and its arguments as escaped text. Floating-point conversions follow
// the locale, so give numbers through reports/model/text.h.
void markup_add(GString *markup, const char *format, ...) G_GNUC_PRINTF(2, 3);
