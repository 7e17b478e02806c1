#include "kernels/common/values.h"
#include "kernels/scan/scan.h"

#include <math.h>

static bool sums_floats(const Problem *problem)
{
    return problem->type == TYPE_F32;
}

static char *refuse(const Problem *problem, const uint32_t *const *inputs)
{
    return sums_floats(problem) ? values_refuse_sum(problem, inputs[0]) : NULL;
}

// Each prefix takes in the inputs up to `lag` before its own.
static inline void add_prefixes(const Reference *answer, Reals *block, size_t lag)
{
    double sum = block->sum;
    double magnitudes = block->magnitudes;
    for (size_t k = 0, i = block->first; k < block->count; k++, i++) {
        double x = i < lag ? 0 : (double)word_to_float(answer->inputs[0][i - lag]);
        sum += x;
        magnitudes += fabs(x);
        block->values[k] = sum;
        block->tolerances[k] =
            i < lag || answer->is_exact ? 0 : values_sum_tolerance(magnitudes, answer->count);
    }
    block->sum = sum;
    block->magnitudes = magnitudes;
}

static void inclusive_reals(const Reference *answer, Reals *block)
{
    add_prefixes(answer, block, 0);
}

static void exclusive_reals(const Reference *answer, Reals *block)
{
    add_prefixes(answer, block, 1);
}

static void reference(const Problem *problem, const uint32_t *const *inputs, Reference *answer)
{
    if (sums_floats(problem)) {
        answer->inputs[0] = inputs[0];
        answer->is_exact = values_sum_exactly(problem, inputs[0]);
        answer->reals = problem->op == SCAN_EXCLUSIVE ? exclusive_reals : inclusive_reals;
        return;
    }
    uint32_t *out = reference_exact(answer);
    size_t lag = problem->op == SCAN_EXCLUSIVE;
    uint32_t sum = 0;
    for (size_t i = lag; i < problem->n; i++) {
        sum += inputs[0][i - lag];
        out[i] = sum;
    }
}

#define SCAN_OP(op_name, op_code)                                                                  \
    {                                                                                              \
        .workload = "scan", .name = (op_name), .code = (op_code), .types = NUMBER_TYPES,           \
        .default_type = TYPE_U32, .shapes = shapes_like_input, .generate = values_generate,        \
        .refuse = refuse, .reference = reference, .sums_floats = sums_floats,                      \
        .variants = scan_variants, .cover = scan_cover,                                            \
    }

const Op scan_inclusive_op = SCAN_OP("inclusive", SCAN_INCLUSIVE);
const Op scan_exclusive_op = SCAN_OP("exclusive", SCAN_EXCLUSIVE);
