#include "bench/errors.h"

#include "backends/glsl/intern.h"
#include "reports/model/text.h"

bool bench_error(GError **error, ExitStatus status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(BENCH_ERROR, (int)status, format, arguments));
    va_end(arguments);
    return false;
}

bool refuse_file(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(ARRAY_FILE_ERROR, 0, format, arguments));
    va_end(arguments);
    return false;
}

bool parse_name(const char *what, const char *name, const char *const *names, unsigned *index,
                GError **error)
{
    if (name_find(names, name, index))
        return true;
    g_autofree char *valid = g_strjoinv(", ", (char **)names);
    return usage_error(error, "unknown %s '%s'; choose from %s", what, name ? name : "", valid);
}

void add_note(GPtrArray *notes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (notes && !g_ptr_array_find_with_equal_func(notes, note, g_str_equal, NULL))
        g_ptr_array_add(notes, (char *)intern(note));
}
