#include "kernels/common/values.h"
#include "kernels/map/map.h"

#include <math.h>

static Shapes shapes(const Problem *problem)
{
    Shapes shapes = shapes_like_input(problem);
    shapes.inputs = problem->op == MAP_AXPY ? 2 : 1;
    return shapes;
}

static char *refuse(const Problem *problem, const uint32_t *const *inputs)
{
    for (size_t i = 0; problem->op == MAP_AXPY && problem->type == TYPE_F32 && i < problem->n;
         i++) {
        double x = word_to_float(inputs[0][i]);
        double y = word_to_float(inputs[1][i]);
        if (!values_fit_float(3 * fabs(x) + fabs(y)))
            return g_strdup_printf("index %zu has x = %g and y = %g, and f32 axpy takes only "
                                   "finite values that cannot overflow",
                                   i, x, y);
    }
    return NULL;
}

static void axpy_reals(const Reference *answer, Reals *block)
{
    const uint32_t *x = answer->inputs[0] + block->first;
    const uint32_t *y = answer->inputs[1] + block->first;
    for (size_t i = 0; i < block->count; i++) {
        double product = 3 * (double)word_to_float(x[i]);
        double sum = product + (double)word_to_float(y[i]);
        // The multiply and the add may each be one unit in the last place off, and x (which counts
        // three times), y and the result may each flush if subnormal.
        double product_error = 0x1p-23 * fabs(product);
        block->values[i] = sum;
        block->tolerances[i] = product_error + 0x1p-23 * (fabs(sum) + product_error) + 5 * 0x1p-126;
    }
}

static void reference(const Problem *problem, const uint32_t *const *inputs, Reference *answer)
{
    const uint32_t *x = inputs[0];
    const uint32_t *y = inputs[1];
    if (problem->op == MAP_COPY) {
        memcpy(reference_exact(answer), x, problem->n * sizeof *x);
    } else if (problem->type != TYPE_F32) {
        uint32_t *out = reference_exact(answer);
        for (size_t i = 0; i < problem->n; i++)
            out[i] = 3 * x[i] + y[i];
    } else {
        memcpy(answer->inputs, inputs, sizeof answer->inputs);
        answer->reals = axpy_reals;
    }
}

#define MAP_OP(op_name, op_code, generator)                                                        \
    {                                                                                              \
        .workload = "map", .name = (op_name), .code = (op_code), .types = NUMBER_TYPES,            \
        .default_type = TYPE_F32, .shapes = shapes, .generate = (generator), .refuse = refuse,     \
        .reference = reference, .variants = map_variants, .cover = map_cover,                      \
    }

const Op map_axpy_op = MAP_OP("axpy", MAP_AXPY, values_generate);
const Op map_copy_op = MAP_OP("copy", MAP_COPY, values_generate_any);
