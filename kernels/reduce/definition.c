#include "kernels/common/values.h"
#include "kernels/reduce/reduce.h"

#include <math.h>

static Shapes shapes(const Problem *problem)
{
    return (Shapes){
        .inputs = 1, .element_words = 1, .output_type = problem->type, .output_columns = 1};
}

static void generate(const Problem *problem, Source source, uint32_t *words)
{
    if (problem->op == REDUCE_SUM)
        values_generate(problem, source, words);
    else
        values_generate_any(problem, source, words);
    // A ramp has its answer last, where a dropped tail shows.
    if (source.dist == DIST_RAMP && problem->op == REDUCE_MIN)
        for (size_t i = 0; i < problem->n; i++)
            words[i] ^= problem->type == TYPE_F32 ? 0x80000000 : UINT32_MAX;
}

static bool sums_floats(const Problem *problem)
{
    return problem->op == REDUCE_SUM && problem->type == TYPE_F32;
}

static char *refuse(const Problem *problem, const uint32_t *const *inputs)
{
    return sums_floats(problem) ? values_refuse_sum(problem, inputs[0]) : NULL;
}

static void float_sum(const Problem *problem, const uint32_t *x, Reference *answer)
{
    double sum = 0;
    double magnitudes = 0;
    for (size_t i = 0; i < problem->n; i++) {
        sum += (double)word_to_float(x[i]);
        magnitudes += fabs((double)word_to_float(x[i]));
    }
    *reference_approximate(answer) = sum;
    if (!values_sum_exactly(problem, x))
        answer->tolerance = values_sum_tolerance(magnitudes, problem->n);
}

static uint32_t extreme(const Problem *problem, const uint32_t *x)
{
    uint32_t best = x[0];
    for (size_t i = 1; i < problem->n; i++) {
        double value = element_value(problem->type, x[i]);
        double so_far = element_value(problem->type, best);
        if (isnan(so_far) || (problem->op == REDUCE_MIN ? value < so_far : value > so_far))
            best = x[i];
    }
    return best;
}

static void reference(const Problem *problem, const uint32_t *const *inputs, Reference *answer)
{
    if (sums_floats(problem)) {
        float_sum(problem, inputs[0], answer);
    } else if (problem->op == REDUCE_SUM) {
        uint32_t sum = 0;
        for (size_t i = 0; i < problem->n; i++)
            sum += inputs[0][i];
        *reference_exact(answer) = sum;
    } else {
        *reference_exact(answer) = extreme(problem, inputs[0]);
        answer->by_value = true;
    }
}

#define REDUCE_OP(op_name, op_code)                                                                \
    {                                                                                              \
        .workload = "reduce", .name = (op_name), .code = (op_code), .types = NUMBER_TYPES,         \
        .default_type = TYPE_F32, .shapes = shapes, .generate = generate, .refuse = refuse,        \
        .reference = reference, .sums_floats = sums_floats, .variants = reduce_variants,           \
        .cover = reduce_cover,                                                                     \
    }

const Op reduce_sum_op = REDUCE_OP("sum", REDUCE_SUM);
const Op reduce_min_op = REDUCE_OP("min", REDUCE_MIN);
const Op reduce_max_op = REDUCE_OP("max", REDUCE_MAX);
