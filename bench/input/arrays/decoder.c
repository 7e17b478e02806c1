#include "bench/input/arrays/decoder.h"

#include "kernels/problem.h"

#include <math.h>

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

static void set_overflow(ArrayFile *file, size_t index, const char *fault)
{
    if (!file->overflow)
        refuse_file(&file->overflow, "the value at index %zu, %.15g, %s; scale or clip the array",
                    index, file->doubles[index], fault);
}

bool narrow_to_integers(ArrayFile *file)
{
    bool all_fit_i32 = file->type == TYPE_I32, all_fit_u32 = true;
    for (size_t i = 0; i < file->count; i++) {
        double value = file->doubles[i];
        bool fits_i32 = value >= INT32_MIN && value <= INT32_MAX;
        bool fits_u32 = value >= 0 && value <= UINT32_MAX;
        all_fit_i32 &= fits_i32;
        all_fit_u32 &= fits_u32;
        if (!all_fit_i32 && !all_fit_u32) {
            set_overflow(file, i,
                         fits_i32 || fits_u32
                             ? "does not fit the same 32-bit type as the other values"
                             : "does not fit 32 bits");
            return false;
        }
        file->words[i] = (uint32_t)(int64_t)value;
    }
    file->type = all_fit_i32 ? TYPE_I32 : TYPE_U32;
    g_clear_pointer(&file->doubles, g_free);
    return true;
}

void narrow_to_floats(ArrayFile *file, const char *subject)
{
    bool rounded = false;
    for (size_t i = 0; i < file->count; i++) {
        double wide = file->doubles[i];
        float narrow = (float)wide;
        if (isinf(narrow) && isfinite(wide))
            set_overflow(file, i, "is too large for f32");
        rounded |= islessgreater((double)narrow, wide);
        file->words[i] = float_to_word(narrow);
    }
    if (rounded && file->type == TYPE_F32)
        file->note = g_strconcat(subject, " narrowed to f32", NULL);
    file->type = TYPE_F32;
}

bool refuse_damaged(GError **error, const char *format_name, const char *cause)
{
    return refuse_file(error, "cannot read this %s file (%s); copy or save it again", format_name,
                       cause);
}
