#include "bench/input/arrays/bounds.h"

#include <glib.h>
#include <math.h>

char *format_real(double value)
{
    if (fabs(value) < 1e15 && value == floor(value))
        return g_strdup_printf("%.0f", value + 0);
    for (int digits = 1;; digits++) {
        char *text = g_strdup_printf("%.*g", digits, value);
        if (g_ascii_strtod(text, NULL) == value || digits == 17)
            return text;
        g_free(text);
    }
}

char *format_bounds(Bounds bounds)
{
    g_autofree char *lo = format_real(bounds.lo);
    g_autofree char *hi = format_real(bounds.hi);
    return g_strconcat(lo, ":", hi, NULL);
}
