#include "bench/input/arrays/decoder.h"

#include "kernels/problem.h"

// Gives SIZE_MAX on overflow, which a later axis of 0 still brings back to 0.
static size_t count_elements(const size_t *shape, size_t rank)
{
    size_t count = 1;
    for (size_t axis = 0; axis < rank; axis++)
        if (!g_size_checked_mul(&count, count, shape[axis]))
            count = SIZE_MAX;
    return count;
}

ArrayFile *array_file_new(ElementType type, const size_t *shape, size_t rank, GError **error)
{
    size_t count = count_elements(shape, rank);
    if (count == 0) {
        refuse_file(error, "the array is empty; save one with at least one element");
        return NULL;
    }
    // A splat's particle takes two words.
    size_t limit = type == TYPE_RGBA8 ? MAX_ELEMENTS : 2 * (size_t)MAX_ELEMENTS;
    if (count > limit) {
        refuse_file(error, "it has more than the limit of %zu %s; save a part of it", limit,
                    type == TYPE_RGBA8 ? "pixels" : "values");
        return NULL;
    }
    uint32_t *words = allocate_values(count, sizeof *words, error);
    if (!words)
        return NULL;

    ArrayFile *file = g_new(ArrayFile, 1);
    *file = (ArrayFile){.type = type, .words = words, .count = count};
    file->shape = g_array_new(false, false, sizeof *shape);
    g_array_append_vals(file->shape, shape, (guint)rank);
    return file;
}

void array_file_free(ArrayFile *file)
{
    if (!file)
        return;
    g_free(file->words);
    g_array_unref(file->shape);
    g_free(file->note);
    g_free(file->doubles);
    g_free(file->high_bytes);
    g_clear_error(&file->overflow);
    g_free(file);
}

void *allocate_values(size_t count, size_t size, GError **error)
{
    void *values = g_try_malloc_n(count, size);
    if (!values)
        refuse_file(error, "there is not enough memory for its %zu values; save a part of it",
                    count);
    return values;
}

bool refuse_file(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(ARRAY_FILE_ERROR, 0, format, arguments));
    va_end(arguments);
    return false;
}

bool refuse_damaged(GError **error, const char *format_name, const char *cause)
{
    return refuse_file(error, "cannot read this %s file (%s); copy or save it again", format_name,
                       cause);
}
