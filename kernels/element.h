// The types of element that workloads take.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// An rgba8 pixel has red in its lowest byte. common/element.glsl repeats these numbers.
typedef enum {
    TYPE_U32,
    TYPE_I32,
    TYPE_F32,
    TYPE_RGBA8,
    TYPE_COUNT,            // those above are one word each, and only users' kernels take the rest
    TYPE_F16 = TYPE_COUNT, // two to a word, the first in its low bits
    TYPE_F32X2,
    TYPE_F32X4,
    KERNEL_TYPE_COUNT,
} ElementType;

static const char *const type_names[KERNEL_TYPE_COUNT + 1] = {"u32", "i32",   "f32",   "rgba8",
                                                              "f16", "f32x2", "f32x4", NULL};

static inline unsigned type_bits(ElementType type)
{
    return type == TYPE_F16 ? 16 : type == TYPE_F32X2 ? 64 : type == TYPE_F32X4 ? 128 : 32;
}

static inline uint64_t type_words(ElementType type, uint64_t count)
{
    return (count * type_bits(type) + 31) / 32;
}

static inline const char *type_name(ElementType type)
{
    return type_names[type];
}

static inline float word_to_float(uint32_t word)
{
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

static inline uint32_t float_to_word(float value)
{
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    return word;
}

// These two go between the bits of a half and those of a float.
static inline uint32_t half_to_word(uint32_t half)
{
    uint32_t sign = (half & 0x8000) << 16, magnitude = half & 0x7FFF;
    if (magnitude >= 0x7C00)
        return sign | 0x7F800000 | magnitude << 13;
    if (magnitude < 0x0400)
        return sign | float_to_word((float)magnitude * 0x1p-24f);
    return sign | ((magnitude << 13) + ((127 - 15) << 23));
}

// To the nearest, and to even.
static inline uint32_t word_to_half(uint32_t word)
{
    uint32_t sign = word >> 16 & 0x8000, magnitude = word & 0x7FFFFFFF;
    if (magnitude > 0x7F800000)
        return sign | 0x7E00;
    if (magnitude < 0x38800000) // beside 0.5, a float's steps are those of the least halves
        return sign | (float_to_word(word_to_float(magnitude) + 0.5f) & 0xFFFF);
    uint32_t half = (magnitude - ((127 - 15) << 23) + 0xFFF + (magnitude >> 13 & 1)) >> 13;
    return sign | (half < 0x7C00 ? half : 0x7C00);
}

// `halves` may be `floats`.
static inline void floats_to_halves(const uint32_t *floats, size_t count, uint32_t *halves)
{
    for (size_t i = 0; i < count; i += 2)
        halves[i / 2] =
            word_to_half(floats[i]) | (i + 1 < count ? word_to_half(floats[i + 1]) << 16 : 0);
}

// Word i of an array, or half i as a float.
static inline uint32_t element_word(ElementType type, const uint32_t *words, size_t i)
{
    return type == TYPE_F16 ? half_to_word(words[i / 2] >> 16 * (i % 2)) : words[i];
}

static inline uint32_t pixel_luma(uint32_t pixel)
{
    return (54 * (pixel & 255) + 183 * (pixel >> 8 & 255) + 19 * (pixel >> 16 & 255) + 128) >> 8;
}

// Exact for every type.
static inline double element_value(ElementType type, uint32_t word)
{
    switch (type) {
    case TYPE_I32:
        return (int32_t)word;
    case TYPE_F32:
        return (double)word_to_float(word);
    case TYPE_RGBA8:
        return pixel_luma(word);
    default:
        return word;
    }
}
