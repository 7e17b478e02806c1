// Particles on the CPU: each step moves them in a vector loop, runs the cpu splat, and adds that to
// the faded grid. The state is the host's already, so `--submit` changes nothing.
#include "kernels/common/cpu/hash.h"
#include "kernels/splat/particles/particles.h"
#include "kernels/splat/splat.h"

// `lap` is the grid's side in sixteenths.
SPECIALISED uint32_t moved(uint32_t word, uint32_t index, int32_t lap)
{
    uint32_t is_near = -(uint32_t)((word & 0x7FFFFFFF) < 0x49800000); // below 2^20
    float scaled = 16 * word_to_float(word & is_near);
    int32_t to = (int32_t)scaled;
    to -= scaled < (float)to;
    to += (int32_t)(mix_bits(index + 1) % 33) - 16;
    // Vector units divide only floats, which may leave the quotient out by one.
    to -= (int32_t)((float)to / (float)lap) * lap;
    to += to < 0 ? lap : 0;
    to += to < 0 ? lap : 0;
    to -= to >= lap ? lap : 0;
    return float_to_word((float)to / 16);
}

// `from` may be `to`.
VECTORISED static void move_share(const CpuShare *share)
{
    const uint32_t *from = share->arrays[0] + share->begin;
    uint32_t *to = share->arrays[1] + share->begin;
    int32_t x_lap = 16 * (int32_t)share->problem->grid_width;
    int32_t y_lap = 16 * (int32_t)share->problem->grid_height;
    int32_t first = (int32_t)share->begin, count = (int32_t)share->end - first;
#pragma omp simd
    for (int32_t i = 0; i < count; i++)
        to[i] = moved(from[i], (uint32_t)(first + i), (first + i) & 1 ? y_lap : x_lap);
}

VECTORISED static void fade_and_add_share(const CpuShare *share)
{
    uint32_t *grid = share->arrays[0];
    const uint32_t *fresh = share->arrays[1];
    size_t begin = share->begin, end = share->end;
#pragma omp simd
    for (size_t i = begin; i < end; i++)
        grid[i] += fresh[i] - (grid[i] >> 3);
}

void particles_plan_cpu(const Build *build)
{
    const Problem *problem = build->problem;
    Plan *plan = build->plan;
    size_t words = 2 * problem->n, cells = splat_cells(problem);
    ArrayId start = input_array(build, "start", 0, words, 0);
    ArrayId positions = scratch_array(build, "positions", words, 0);
    ArrayId grid = cleared_array(build, "grid", cells);

    size_t first = plan->steps->len;
    CPU_ADD_PASS(build, .function = move_share, .arrays = {start, positions}, .extent = words,
                 .shares = cpu_shares(build->caps, 4 * words));
    ArrayId fresh = build_part(build, &splat_bilinear_op, *problem, positions);
    CPU_ADD_PASS(build, .function = fade_and_add_share, .arrays = {grid, fresh}, .extent = cells,
                 .shares = cpu_shares(build->caps, cells));
    size_t end = plan->steps->len;
    for (uint32_t step = 1; step < problem_steps(problem); step++)
        plan_repeat(plan, first, end, start, positions);
    plan_output(plan, grid, cells);
}
