// Splat on the CPU: a vector loop finds the cells and weights of a block of particles, and a scalar
// loop adds them to the thread's own grid. Nothing branches on where a particle is.
#include "kernels/common/cpu/cpu.h"
#include "kernels/splat/splat.h"

typedef struct {
    int32_t width, height;
} Grid;

// All ones if low <= coordinate < side, and so 0 for NaN.
SPECIALISED uint32_t inside_mask(uint32_t coordinate, float low, int32_t side)
{
    float value = word_to_float(coordinate);
    return -(uint32_t)((value >= low) & (value < (float)side));
}

VECTORISED static void add_nearest(const uint32_t *xy, size_t count, const void *context,
                                   const CpuTable *table)
{
    const Grid grid = *(const Grid *)context;
    uint32_t spare_cell = (uint32_t)(grid.width * grid.height);
    _Alignas(64) uint32_t cells[CPU_BLOCK];
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        uint32_t x = xy[2 * i], y = xy[2 * i + 1];
        uint32_t kept = inside_mask(x, 0, grid.width) & inside_mask(y, 0, grid.height);
        int32_t column = (int32_t)word_to_float(x & kept), row = (int32_t)word_to_float(y & kept);
        cells[i] = (uint32_t)(row * grid.width + column) | (spare_cell & ~kept);
    }
    cpu_count(table, cells, count);
}

// A particle's two cells along one axis, and their weights: 0 for a cell off the grid.
typedef struct {
    int32_t first_cell;
    uint32_t first_weight, second_weight;
} AxisWeights;

SPECIALISED AxisWeights axis_weights(uint32_t coordinate, int32_t side)
{
    uint32_t kept = inside_mask(coordinate, -1, side);
    float scaled = 16 * word_to_float(coordinate & kept);
    int32_t fixed = (int32_t)scaled;
    fixed -= scaled < (float)fixed;
    int32_t cell = fixed >> 4;
    uint32_t fraction = (uint32_t)fixed & 15;
    // A pair that starts before the grid moves up by one, so that no index is negative.
    return (AxisWeights){.first_cell = MAX(cell, 0),
                         .first_weight = (cell < 0 ? fraction : 16 - fraction) & kept,
                         .second_weight = (uint32_t)cell < (uint32_t)side - 1 ? fraction : 0};
}

VECTORISED static void add_bilinear(const uint32_t *xy, size_t count, const void *context,
                                    const CpuTable *table)
{
    const Grid grid = *(const Grid *)context;
    _Alignas(64) uint32_t cells[CPU_BLOCK], weights[4][CPU_BLOCK];
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        AxisWeights x = axis_weights(xy[2 * i], grid.width),
                    y = axis_weights(xy[2 * i + 1], grid.height);
        cells[i] = (uint32_t)(y.first_cell * grid.width + x.first_cell);
        weights[0][i] = x.first_weight * y.first_weight;
        weights[1][i] = x.second_weight * y.first_weight;
        weights[2][i] = x.first_weight * y.second_weight;
        weights[3][i] = x.second_weight * y.second_weight;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t *cell = table->cells + cells[i];
        cell[0] += weights[0][i];
        cell[1] += weights[1][i];
        cell[grid.width] += weights[2][i];
        cell[grid.width + 1] += weights[3][i];
    }
}

void splat_plan_cpu(const Build *build)
{
    const Problem *problem = build->problem;
    Grid grid = {.width = (int32_t)problem->grid_width, .height = (int32_t)problem->grid_height};
    cpu_plan_counting(
        build, (CpuCounting){.add_block = problem->op == SPLAT_NEAREST ? add_nearest : add_bilinear,
                             .context = plan_keep(build->plan, &grid, sizeof grid),
                             .element_words = 2,
                             .cells = splat_cells(problem),
                             .spare_cells = problem->grid_width + 1});
}
