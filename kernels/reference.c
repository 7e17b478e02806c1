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
    g_free(reference->words);
    g_free(reference->values);
    g_free(reference->tolerances);
    *reference = (Reference){0};
}

uint32_t reference_word(const Reference *reference, size_t index)
{
    return reference->words ? reference->words[index]
                            : float_to_word((float)reference->values[index]);
}

static void count_element(Comparison *comparison, size_t index, bool right, double error)
{
    if (error > comparison->max_error && isfinite(error))
        comparison->max_error = error;
    if (!right && comparison->wrong++ == 0)
        comparison->first_wrong = index;
}

Comparison reference_compare(const Reference *reference, const uint32_t *output)
{
    Comparison comparison = {0};
    if (reference->values) {
        for (size_t i = 0; i < reference->count; i++) {
            double error = fabs((double)word_to_float(output[i]) - reference->values[i]);
            // Written so that NaN is wrong.
            count_element(&comparison, i, error <= reference->tolerances[i], error);
        }
    } else if (memcmp(output, reference->words, reference->count * sizeof *output) != 0) {
        for (size_t i = 0; i < reference->count; i++) {
            double got = element_value(reference->type, output[i]);
            double expected = element_value(reference->type, reference->words[i]);
            bool same_value = got == expected || (isnan(got) && isnan(expected));
            count_element(&comparison, i,
                          reference->by_value ? same_value : output[i] == reference->words[i],
                          fabs(got - expected));
        }
    }
    return comparison;
}

static void append_word(GString *text, ElementType type, uint32_t word)
{
    g_string_append_printf(text, type == TYPE_F32 ? "%.9g (0x%08X)" : "%.0f (0x%08X)",
                           element_value(type, word), word);
}

char *comparison_describe(Comparison comparison, const Reference *reference, const uint32_t *output)
{
    size_t index = comparison.first_wrong;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "index %zu is ", index);
    append_word(text, reference->type, output[index]);
    g_string_append(text, ", expected ");
    if (reference->values)
        g_string_append_printf(text, "%.12g within %.3g", reference->values[index],
                               reference->tolerances[index]);
    else
        append_word(text, reference->type, reference->words[index]);
    g_string_append_printf(text, "; %zu of %zu elements wrong", comparison.wrong, reference->count);
    return g_string_free(text, false);
}
