#include "kernels/custom/custom.h"

#include <math.h>

static Shapes shapes(const Problem *problem)
{
    const UserKernel *kernel = problem->kernel;
    return (Shapes){
        1, 1, kernel->outputs[0].type, kernel_output_count(kernel), problem->n, kernel->word_count};
}

static void generate(const Problem *problem, G_GNUC_UNUSED Source source, uint32_t *words)
{
    memcpy(words, problem->kernel->words, problem->kernel->word_count * sizeof *words);
}

void kernel_reference(const UserKernel *kernel, size_t n, const uint32_t *const *outputs,
                      Reference *reference)
{
    reference->part_count = kernel_output_count(kernel);
    reference->count = reference->part_count * n;
    reference->parts = g_new0(Reference, reference->part_count);
    for (size_t k = 0; k < reference->part_count; k++) {
        Reference *part = &reference->parts[k];
        *part = (Reference){kernel->outputs[k].type, n, .name = kernel->outputs[k].name};
        if (outputs[k] && part->type != TYPE_F32)
            memcpy(reference_exact(part), outputs[k], n * sizeof **outputs);
        if (!outputs[k] || part->type != TYPE_F32)
            continue;
        reference_approximate(part);
        for (size_t i = 0; i < n; i++) {
            double value = part->values[i] = word_to_float(outputs[k][i]);
            part->tolerances[i] = isfinite(value) ? kernel->tolerance * fmax(1, fabs(value)) : 0;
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

const Workload custom_workload = {
    .name = "map",
    .ops = (const char *const[]){"kernel", NULL},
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
