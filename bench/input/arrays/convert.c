#include "bench/input/arrays/convert.h"

#include "bench/errors.h"

#include <math.h>

static bool pack_pixels(ArrayFile *file, const char *path, GError **error)
{
    unsigned axes = file->shape->len;
    size_t channels = axes > 0 ? g_array_index(file->shape, size_t, axes - 1) : 0;
    bool bytes = file->type != TYPE_F32 && (channels == 3 || channels == 4);
    for (size_t i = 0; bytes && i < file->count; i++)
        bytes = file->words[i] <= UINT8_MAX;
    if (!bytes)
        return usage_error(
            error, "%s: rgba8 takes an image, or integers to 255 with a last axis of 3 or 4", path);
    file->count /= channels;
    for (size_t i = 0; i < file->count; i++) {
        const uint32_t *pixel = file->words + channels * i;
        uint32_t alpha = channels == 4 ? pixel[3] : UINT8_MAX;
        file->words[i] = pixel[0] | pixel[1] << 8 | pixel[2] << 16 | alpha << 24;
    }
    g_array_set_size(file->shape, axes - 1);
    file->type = TYPE_RGBA8;
    return true;
}

static void take_high_bytes(ArrayFile *file)
{
    g_free(file->words);
    g_free(file->note);
    file->words = g_steal_pointer(&file->high_bytes);
    file->note = g_strdup("16-bit channels narrowed to their high bytes, for rgba8");
    file->type = TYPE_RGBA8;
}

bool array_convert(ArrayFile *file, const char *path, ElementType type, GError **error)
{
    if (type == TYPE_RGBA8 && file->high_bytes)
        take_high_bytes(file);
    if (type == file->type)
        return true;
    if (type == TYPE_RGBA8)
        return pack_pixels(file, path, error);
    for (size_t i = 0; i < file->count; i++) {
        double value = array_file_value(file, i);
        file->words[i] = type == TYPE_F32 ? float_to_word((float)value)
                                          : (uint32_t)(int64_t)fmax(fmin(value, 0x1p33), -0x1p33);
        if (element_value(type, file->words[i]) != value) {
            g_autofree char *text = format_real(value);
            return usage_error(error, "%s: index %zu is %s, which %s cannot hold exactly", path, i,
                               text, type_name(type));
        }
    }
    // Nothing was narrowed after all.
    if (file->doubles)
        g_clear_pointer(&file->note, g_free);
    g_clear_pointer(&file->doubles, g_free);
    file->type = type;
    return true;
}

// A cryptographic hash would take longer than most kernels, and nothing here needs one.
WordsHash words_hash(const uint32_t *const *arrays, size_t array_count, size_t count)
{
    const uint64_t odd = 0x9E3779B97F4A7C15;
    uint64_t sums[4] = {1, 2, 3, 4};
    for (size_t array = 0; array < array_count; array++) {
        for (size_t i = 0; i < count; i++) {
            uint64_t mixed = (sums[i % 4] ^ arrays[array][i]) * odd;
            sums[i % 4] = mixed ^ mixed >> 29;
        }
    }
    uint64_t whole = count;
    for (size_t i = 0; i < 4; i++)
        whole = ((whole ^ whole >> 32) + sums[i]) * odd;
    WordsHash hash;
    g_snprintf(hash.text, sizeof hash.text, "%016" G_GINT64_MODIFIER "x", whole);
    return hash;
}
