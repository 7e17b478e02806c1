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

static void float_prefixes(const Problem *problem, const uint32_t *x, Reference *answer)
{
    bool exact = values_sum_exactly(problem, x);
    if (exact)
        reference_exact(answer);
    else
        reference_approximate(answer);
    answer->by_value = true;

    size_t lag = problem->op == SCAN_EXCLUSIVE;
    double sum = 0;
    double magnitudes = 0;
    for (size_t i = lag; i < problem->n; i++) {
        sum += (double)word_to_float(x[i - lag]);
        magnitudes += fabs((double)word_to_float(x[i - lag]));
        if (exact) {
            answer->words[i] = float_to_word((float)sum);
        } else {
            answer->values[i] = sum;
            answer->tolerances[i] = values_sum_tolerance(magnitudes, problem->n);
        }
    }
}

static void reference(const Problem *problem, const uint32_t *const *inputs, Reference *answer)
{
    if (sums_floats(problem)) {
        float_prefixes(problem, inputs[0], answer);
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
        .variants = scan_variants, .pick = scan_pick, .cover = scan_cover,                         \
    }

const Op scan_inclusive_op = SCAN_OP("inclusive", SCAN_INCLUSIVE);
const Op scan_exclusive_op = SCAN_OP("exclusive", SCAN_EXCLUSIVE);
