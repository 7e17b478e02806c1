#include "kernels/reference.h"

#include <glib.h>
#include <math.h>

uint32_t *reference_exact(Reference *reference)
{
    return reference->words = g_new0(uint32_t, reference->count);
}

static void stored_reals(const Reference *reference, Reals *block)
{
    for (size_t i = 0; i < block->count; i++) {
        block->values[i] = reference->values[block->first + i];
        block->tolerances[i] = reference->tolerance;
    }
}

double *reference_approximate(Reference *reference)
{
    reference->reals = stored_reals;
    return reference->values = g_new0(double, reference->count);
}

void reference_clear(Reference *reference)
{
    for (size_t i = 0; i < reference->part_count; i++)
        reference_clear(&reference->parts[i]);
    g_free(reference->parts);
    g_free(reference->words);
    g_free(reference->values);
    g_free(reference->failure);
    *reference = (Reference){0};
}

bool reference_is_whole(const Reference *reference)
{
    for (size_t i = 0; i < reference->part_count; i++)
        if (!reference->parts[i].words)
            return false;
    return true;
}

bool reference_next_reals(const Reference *reference, Reals *block)
{
    block->first += block->count;
    block->count = reference->reals ? MIN(BLOCK_REALS, reference->count - block->first) : 0;
    if (block->count > 0)
        reference->reals(reference, block);
    return block->count > 0;
}

uint32_t *reference_words(const Reference *reference)
{
    if (!reference->reals)
        return g_memdup2(reference->words, reference->count * sizeof(uint32_t));
    uint32_t *words = g_new(uint32_t, reference->count);
    for (Reals block = {0}; reference_next_reals(reference, &block);)
        for (size_t i = 0; i < block.count; i++)
            words[block.first + i] = float_to_word((float)block.values[i]);
    return words;
}

static bool same_value(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

// Whether `word` is right for element i. `error` gets how far off it is.
static bool is_right(const Reference *reference, size_t i, uint32_t word, double *error)
{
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

static inline void count_element(Comparison *comparison, size_t index, bool right, double error)
{
    if (!right && comparison->wrong++ == 0)
        comparison->first_wrong = index;
    if (error > comparison->max_error && isfinite(error))
        comparison->max_error = error;
}

static Comparison compare_reals(const Reference *reference, const uint32_t *output)
{
    Comparison comparison = {0};
    for (Reals block = {0}; reference_next_reals(reference, &block);) {
        for (size_t i = 0; i < block.count; i++) {
            double got = word_to_float(element_word(reference->type, output, block.first + i));
            double error = fabs(got - block.values[i]);
            // Written so that NaN is wrong, unless it is what was expected.
            bool right = error <= block.tolerances[i] || same_value(got, block.values[i]);
            count_element(&comparison, block.first + i, right, error);
        }
    }
    return comparison;
}

static Comparison compare_part(const Reference *reference, const uint32_t *output)
{
    if (reference->reals)
        return compare_reals(reference, output);
    Comparison comparison = {0};
    if (!reference->words ||
        memcmp(output, reference->words, reference->count * sizeof *output) == 0)
        return comparison;
    for (size_t i = 0; i < reference->count; i++) {
        double error = 0;
        bool right = is_right(reference, i, output[i], &error);
        count_element(&comparison, i, right, error);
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
    append_word(text, reference->reals ? TYPE_F32 : reference->type,
                element_word(reference->type, output, index));
    g_string_append(text, ", expected ");
    Reals block = {0};
    while (reference_next_reals(reference, &block) && index >= block.first + block.count)
        continue;
    if (reference->reals)
        g_string_append_printf(text, "%.12g within %.3g", block.values[index - block.first],
                               block.tolerances[index - block.first]);
    else
        append_word(text, reference->type, reference->words[index]);
    g_string_append_printf(text, "; %zu of %zu elements wrong", comparison.wrong, count);
    return g_string_free(text, false);
}
