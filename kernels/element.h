// The types of element that workloads take. Each is one 32-bit word.
#pragma once

#include <stdint.h>
#include <string.h>

// An rgba8 pixel has red in its lowest byte. common/element.glsl repeats these numbers.
typedef enum { TYPE_U32, TYPE_I32, TYPE_F32, TYPE_RGBA8, TYPE_COUNT } ElementType;

static const char *const type_names[TYPE_COUNT + 1] = {"u32", "i32", "f32", "rgba8", NULL};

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
