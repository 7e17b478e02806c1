#include "kernels/map/custom/custom.h"

#include <math.h>

static Shapes shapes(const Problem *problem)
{
    const UserKernel *kernel = problem->kernel;
    return (Shapes){.inputs = 1,
                    .element_words = 1,
                    .output_type = kernel->outputs[0].type,
                    .output_rows = kernel_output_count(kernel),
                    .output_columns = problem->n,
                    .fixed_input_words = kernel->word_count};
}

static void generate(const Problem *problem, G_GNUC_UNUSED Source source, uint32_t *words)
{
    memcpy(words, problem->kernel->words, problem->kernel->word_count * sizeof *words);
}

// The median size of the finite floats that are not zero, to within 1%, or 1 if there are none.
// A mean would let one huge value excuse every other.
static double typical_magnitude(const uint32_t *words, size_t n)
{
    enum { DROPPED_BITS = 16, INFINITE = 0x7F800000 };
    g_autofree size_t *counts = g_new0(size_t, INFINITE >> DROPPED_BITS);
    size_t total = 0;
    for (size_t i = 0; i < n; i++) {
        uint32_t magnitude = words[i] & INT32_MAX;
        if (magnitude > 0 && magnitude < INFINITE) {
            counts[magnitude >> DROPPED_BITS]++;
            total++;
        }
    }
    uint32_t bin = 0;
    for (size_t seen = counts[0]; 2 * seen < total;)
        seen += counts[++bin];
    return total ? (double)word_to_float(bin << DROPPED_BITS) : 1;
}

void kernel_reference(const UserKernel *kernel, size_t n, const uint32_t *const *outputs,
                      Reference *reference)
{
    reference->part_count = kernel_output_count(kernel);
    reference->count = reference->part_count * n;
    reference->parts = g_new0(Reference, reference->part_count);
    for (size_t k = 0; k < reference->part_count; k++) {
        Reference *part = &reference->parts[k];
        *part = (Reference){
            .type = kernel->outputs[k].type, .count = n, .name = kernel->outputs[k].name};
        if (outputs[k] && part->type != TYPE_F32)
            memcpy(reference_exact(part), outputs[k], n * sizeof **outputs);
        if (!outputs[k] || part->type != TYPE_F32)
            continue;
        reference_approximate(part);
        // A value near zero may be the difference of ordinary ones, and carry their rounding.
        double typical = typical_magnitude(outputs[k], n);
        for (size_t i = 0; i < n; i++) {
            double value = part->values[i] = word_to_float(outputs[k][i]);
            part->tolerances[i] =
                isfinite(value) ? kernel->tolerance * fmax(typical, fabs(value)) : 0;
        }
    }
}

static void reference(const Problem *problem, G_GNUC_UNUSED const uint32_t *const *inputs,
                      Reference *answer)
{
    const uint32_t *expected[MAX_FIELDS];
    for (size_t k = 0; k < MAX_FIELDS; k++)
        expected[k] = problem->kernel->outputs[k].expected;
    kernel_reference(problem->kernel, problem->n, expected, answer);
}

const Op map_kernel_op = {
    .workload = "map",
    .name = "kernel",
    .types = (1 << TYPE_COUNT) - 1,
    .default_type = TYPE_F32,
    .on_request = true,
    .takes_kernel = true,
    .shapes = shapes,
    .generate = generate,
    .reference = reference,
    .variants = kernel_variants,
    .pick = kernel_pick,
};
