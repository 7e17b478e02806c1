#include "kernels/reference.h"

#include <glib.h>
#include <math.h>

uint32_t *reference_exact(Reference *reference)
{
    return reference->words = g_new0(uint32_t, reference->count);
}

void reference_approximate(Reference *reference)
{
    reference->values = g_new0(double, reference->count);
    reference->tolerances = g_new0(double, reference->count);
}

void reference_clear(Reference *reference)
{
    for (size_t i = 0; i < reference->part_count; i++)
        reference_clear(&reference->parts[i]);
    g_free(reference->parts);
    g_free(reference->words);
    g_free(reference->values);
    g_free(reference->tolerances);
    g_free(reference->failure);
    *reference = (Reference){0};
}

bool reference_is_whole(const Reference *reference)
{
    for (size_t i = 0; i < reference->part_count; i++)
        if (!reference->parts[i].words && !reference->parts[i].values)
            return false;
    return true;
}

uint32_t reference_word(const Reference *reference, size_t index)
{
    return reference->words ? reference->words[index]
                            : float_to_word((float)reference->values[index]);
}

uint32_t *reference_words(const Reference *reference)
{
    uint32_t *words = g_new(uint32_t, reference->count);
    for (size_t i = 0; i < reference->count; i++)
        words[i] = reference_word(reference, i);
    return words;
}

static bool same_value(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

// Whether `word` is right for element i. `error` gets how far off it is.
static bool is_right(const Reference *reference, size_t i, uint32_t word, double *error)
{
    if (reference->values) {
        double got = word_to_float(word);
        *error = fabs(got - reference->values[i]);
        // Written so that NaN is wrong, unless it is what was expected.
        return *error <= reference->tolerances[i] || same_value(got, reference->values[i]);
    }
    uint32_t expected = reference->words[i];
    if (reference->type == TYPE_RGBA8) {
        int levels = 0;
        for (unsigned shift = 0; shift < 32; shift += 8)
            levels = MAX(levels, ABS((int)(word >> shift & 255) - (int)(expected >> shift & 255)));
        *error = levels;
        return levels <= 1; // the specs let a colour round to either of the two nearest
    }
    double got = element_value(reference->type, word);
    double value = element_value(reference->type, expected);
    *error = fabs(got - value);
    return reference->by_value ? same_value(got, value) : word == expected;
}

static Comparison compare_part(const Reference *reference, const uint32_t *output)
{
    Comparison comparison = {0};
    if (!reference->values && (!reference->words || memcmp(output, reference->words,
                                                           reference->count * sizeof *output) == 0))
        return comparison;
    for (size_t i = 0; i < reference->count; i++) {
        double error = 0;
        if (!is_right(reference, i, element_word(reference->type, output, i), &error) &&
            comparison.wrong++ == 0)
            comparison.first_wrong = i;
        if (error > comparison.max_error && isfinite(error))
            comparison.max_error = error;
    }
    return comparison;
}

Comparison reference_compare(const Reference *reference, const uint32_t *output)
{
    Comparison all = compare_part(reference, output);
    size_t first = 0;
    for (size_t i = 0; i < reference->part_count; first += reference->parts[i++].count) {
        Comparison part = compare_part(&reference->parts[i], output);
        output += type_words(reference->parts[i].type, reference->parts[i].count);
        all.first_wrong = all.wrong ? all.first_wrong : first + part.first_wrong;
        all.wrong += part.wrong;
        all.max_error = MAX(all.max_error, part.max_error);
    }
    return all;
}

static void append_word(GString *text, ElementType type, uint32_t word)
{
    if (type == TYPE_RGBA8)
        g_string_append_printf(text, "(%u, %u, %u, %u)", word & 255, word >> 8 & 255,
                               word >> 16 & 255, word >> 24);
    else
        g_string_append_printf(text, type == TYPE_F32 ? "%.9g (0x%08X)" : "%.0f (0x%08X)",
                               element_value(type, word), word);
}

char *comparison_describe(Comparison comparison, const Reference *reference, const uint32_t *output)
{
    size_t index = comparison.first_wrong;
    GString *text = g_string_new(NULL);
    size_t count = reference->count;
    if (reference->parts) {
        for (reference = reference->parts; index >= reference->count; reference++) {
            index -= reference->count;
            output += type_words(reference->type, reference->count);
        }
        g_string_printf(text, "%s: ", reference->name);
    }
    g_string_append_printf(text, "index %zu is ", index);
    append_word(text, reference->values ? TYPE_F32 : reference->type,
                element_word(reference->type, output, index));
    g_string_append(text, ", expected ");
    if (reference->values)
        g_string_append_printf(text, "%.12g within %.3g", reference->values[index],
                               reference->tolerances[index]);
    else
        append_word(text, reference->type, reference->words[index]);
    g_string_append_printf(text, "; %zu of %zu elements wrong", comparison.wrong, count);
    return g_string_free(text, false);
}
