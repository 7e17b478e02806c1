#include "kernels/common/random.h"
#include "kernels/common/values.h"
#include "kernels/map/custom/custom.h"

#include <math.h>

// A half may round to either neighbour of a float that is itself a little off.
#define HALF_STEP 0x1p-10
#define LEAST_HALF 0x1p-24

Shapes kernel_shapes(const Problem *problem)
{
    return (Shapes){.inputs = 1,
                    .element_words = 1,
                    .output_type = problem->type,
                    .output_columns = kernel_result_offset(problem, NULL),
                    .fixed_input_words = kernel_input_words(problem)};
}

// Random floats are from 0 to 1, as a pixel, a mass or the argument of a root may be.
static void generate_numbers(ElementType type, size_t count, Source source, uint32_t *words)
{
    bool is_real = type == TYPE_F32 || type >= TYPE_F16;
    if (is_real && (source.dist == DIST_UNIFORM || source.dist == DIST_CLUSTERED))
        for (size_t i = 0; i < count; i++)
            words[i] = float_to_word((float)random_share(source, i, count, 0));
    else
        values_generate(&(Problem){.type = is_real ? TYPE_F32 : type, .n = count}, source, words);
}

static void generate_input(UserInput input, Source source, uint32_t *words)
{
    size_t count = shape_count(input.shape);
    if (input.type != TYPE_F16) {
        generate_numbers(input.type, (size_t)type_words(input.type, count), source, words);
        return;
    }
    g_autofree uint32_t *floats = g_new(uint32_t, count);
    generate_numbers(input.type, count, source, floats);
    floats_to_halves(floats, count, words);
}

void kernel_generate(const Problem *problem, Source source, uint32_t *words)
{
    const UserKernel *kernel = problem->kernel;
    memset(words, 0, kernel_input_words(problem) * sizeof *words);
    if (kernel->words)
        memcpy(words, kernel->words, kernel->word_count * sizeof *words);
    for (source.input = 0; kernel->inputs[source.input].name; source.input++) {
        UserInput input = kernel_input(problem, &kernel->inputs[source.input]);
        if (input.is_generated)
            generate_input(input, source, words + input.offset);
    }
}

// The median size of the finite floats that are not zero, to within 1%, or 1 if there are none.
// A mean would let one huge value excuse every other.
static double typical_magnitude(const uint32_t *floats, size_t n)
{
    enum { DROPPED_BITS = 16, INFINITE = 0x7F800000 };
    g_autofree size_t *counts = g_new0(size_t, INFINITE >> DROPPED_BITS);
    size_t total = 0;
    for (size_t i = 0; i < n; i++) {
        uint32_t magnitude = floats[i] & INT32_MAX;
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

// A value near zero may be the difference of ordinary ones, and carry their rounding.
static void float_reals(const Reference *part, Reals *block)
{
    for (size_t i = 0; i < block->count; i++) {
        block->values[i] = word_to_float(part->words[block->first + i]);
        double size = fabs(block->values[i]);
        double rounding = part->type == TYPE_F16 ? MAX(HALF_STEP * size, LEAST_HALF) : 0;
        block->tolerances[i] =
            isfinite(size) ? part->tolerance * MAX(part->typical, size) + rounding : 0;
    }
}

static void set_floats(Reference *part, const uint32_t *words, double tolerance)
{
    uint32_t *floats = reference_exact(part);
    for (size_t i = 0; i < part->count; i++)
        floats[i] = element_word(part->type, words, i);
    part->reals = float_reals;
    part->tolerance = tolerance;
    part->typical = typical_magnitude(floats, part->count);
}

void kernel_reference(const Problem *problem, const uint32_t *other, Reference *reference)
{
    const UserKernel *kernel = problem->kernel;
    *reference = (Reference){.type = problem->type, .parts = g_new(Reference, MAX_USER_OUTPUTS)};
    for (const UserOutput *output = kernel->outputs; output->name; output++) {
        if (!kernel_reads_back(kernel, output))
            continue;
        const uint32_t *words = output->expected;
        if (!words && other)
            words = other + kernel_result_offset(problem, output);
        Reference *part = &reference->parts[reference->part_count++];
        // A vector counts as its floats.
        *part = (Reference){
            .type = type_bits(output->type) > 32 ? TYPE_F32 : output->type,
            .count = output->type == TYPE_F16 ? problem->n : kernel_output_words(problem, output),
            .name = output->name};
        reference->count += part->count;
        if (words && (part->type == TYPE_F32 || part->type == TYPE_F16))
            set_floats(part, words, kernel->tolerance);
        else if (words)
            memcpy(reference_exact(part), words, part->count * sizeof *words);
    }
}

void kernel_allow_for_sums(const UserKernel *kernel, const float *magnitudes,
                           const Reference *reference)
{
    for (size_t i = 0; i < reference->part_count; i++) {
        Reference *part = &reference->parts[i];
        double terms = magnitudes[kernel_output(kernel, part->name) - kernel->outputs];
        if (terms > 0 && isfinite(terms))
            part->typical = terms;
    }
}

static void reference(const Problem *problem, const uint32_t *const *inputs, Reference *answer)
{
    const UserKernel *kernel = problem->kernel;
    kernel_reference(problem, NULL, answer);
    if (!kernel->cpu.path || reference_is_whole(answer))
        return;
    reference_clear(answer);
    g_autofree uint32_t *result = g_new(uint32_t, kernel_result_offset(problem, NULL));
    answer->failure = kernel_cpu_result(problem, inputs[0], result);
    if (!answer->failure)
        kernel_reference(problem, result, answer);
}

const Op map_kernel_op = {
    .workload = "map",
    .name = "kernel",
    .types = (1 << KERNEL_TYPE_COUNT) - 1,
    .default_type = TYPE_F32,
    .on_request = true,
    .takes_kernel = true,
    .shapes = kernel_shapes,
    .generate = kernel_generate,
    .reference = reference,
    .variants = kernel_variants,
    .has_users_shaders = true,
};
