#include "kernels/splat/splat.h"

#include <math.h>

static void add_if_on_grid(const Problem *problem, uint32_t *grid, double x, double y,
                           double weight)
{
    if (x >= 0 && x < problem->grid_width && y >= 0 && y < problem->grid_height)
        grid[(size_t)y * problem->grid_width + (size_t)x] += (uint32_t)weight;
}

static void reference(const Problem *problem, const uint32_t *const *inputs, Reference *answer)
{
    uint32_t *grid = reference_exact(answer);
    for (size_t i = 0; i < problem->n; i++) {
        double x = word_to_float(inputs[0][2 * i]);
        double y = word_to_float(inputs[0][2 * i + 1]);
        if (!isfinite(x) || !isfinite(y))
            continue;
        double column = floor(x);
        double row = floor(y);
        if (problem->op == SPLAT_NEAREST) {
            add_if_on_grid(problem, grid, column, row, 1);
            continue;
        }
        double a = floor(16 * x) - 16 * column;
        double b = floor(16 * y) - 16 * row;
        add_if_on_grid(problem, grid, column, row, (16 - a) * (16 - b));
        add_if_on_grid(problem, grid, column + 1, row, a * (16 - b));
        add_if_on_grid(problem, grid, column, row + 1, (16 - a) * b);
        add_if_on_grid(problem, grid, column + 1, row + 1, a * b);
    }
}

Shapes splat_shapes(const Problem *problem)
{
    return (Shapes){.inputs = 1,
                    .element_words = 2,
                    .output_type = TYPE_U32,
                    .output_rows = problem->grid_height,
                    .output_columns = problem->grid_width};
}

#define SPLAT_OP(op_name, op_code)                                                                 \
    {                                                                                              \
        .workload = "splat", .name = (op_name), .code = (op_code), .types = 1 << TYPE_F32,         \
        .default_type = TYPE_F32, .takes_grid = true, .shapes = splat_shapes,                      \
        .generate = splat_generate, .reference = reference, .variants = splat_variants,            \
        .cover = splat_cover,                                                                      \
    }

const Op splat_bilinear_op = SPLAT_OP("bilinear", SPLAT_BILINEAR);
const Op splat_nearest_op = SPLAT_OP("nearest", SPLAT_NEAREST);
