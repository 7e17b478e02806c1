// A heat map on the CPU: each thread adds its points onto a grid of doubles of its own. The grids
// are summed, and then blurred a row at a time: down the columns into a line, and along that line.
#include "kernels/common/cpu/cpu.h"
#include "kernels/splat/heatmap/heatmap.h"

#include <float.h>
#include <math.h>

typedef struct {
    size_t grid_stride, line_stride; // from one thread's to the next
    unsigned grids;
    float taps[MAX_RADIUS + 1];
} Heatmap;

VECTORISED static void add_points(const CpuShare *share)
{
    const Heatmap *heatmap = share->context;
    int32_t width = (int32_t)share->problem->grid_width,
            height = (int32_t)share->problem->grid_height;
    double *grid = (double *)share->arrays[1] + share->index * heatmap->grid_stride;
    memset(grid, 0, heatmap->grid_stride * sizeof *grid);
    for (size_t i = share->begin; i < share->end; i++) {
        const uint32_t *point = share->arrays[0] + POINT_WORDS * i;
        float x = word_to_float(point[0]), y = word_to_float(point[1]),
              weight = word_to_float(point[2]);
        if (x >= 0 && x < (float)width && y >= 0 && y < (float)height && fabsf(weight) <= FLT_MAX)
            grid[(int32_t)y * width + (int32_t)x] += (double)weight;
    }
}

VECTORISED static void sum_grids(const CpuShare *share)
{
    const Heatmap *heatmap = share->context;
    double *first = (double *)share->arrays[0];
    float *sums = (float *)share->arrays[1];
    size_t begin = share->begin, end = share->end;
    for (unsigned grid = 1; grid < heatmap->grids; grid++) {
        const double *other = first + grid * heatmap->grid_stride;
#pragma omp simd
        for (size_t i = begin; i < end; i++)
            first[i] += other[i];
    }
#pragma omp simd
    for (size_t i = begin; i < end; i++)
        sums[i] = (float)first[i];
}

SPECIALISED void add_tap(float *to, float tap, const float *before, const float *after,
                         size_t count)
{
#pragma omp simd
    for (size_t x = 0; x < count; x++)
        to[x] += tap * (before[x] + after[x]);
}

VECTORISED static void blur_rows(const CpuShare *share)
{
    const Heatmap *heatmap = share->context;
    size_t width = share->problem->grid_width, height = share->problem->grid_height;
    size_t radius = share->problem->radius;
    // A row of zeros stands for those off the grid, and the line has zeros at both ends.
    float *zeros = (float *)share->arrays[2] + share->index * heatmap->line_stride;
    float *line = zeros + width + MAX_RADIUS;
    memset(zeros, 0, heatmap->line_stride * sizeof *zeros);
    for (size_t y = share->begin; y < share->end; y++) {
        const float *row = (const float *)share->arrays[0] + y * width;
        memcpy(line, row, width * sizeof *row);
        for (size_t d = 1; d <= radius; d++)
            add_tap(line, heatmap->taps[d], d <= y ? row - d * width : zeros,
                    y + d < height ? row + d * width : zeros, width);
        float *out = memcpy(share->arrays[1] + y * width, line, width * sizeof *line);
        for (size_t d = 1; d <= radius; d++)
            add_tap(out, heatmap->taps[d], line - d, line + d, width);
    }
}

void heatmap_plan_cpu(const Build *build)
{
    const Problem *problem = build->problem;
    size_t cells = splat_cells(problem);
    // A thread must also repay clearing and adding its grid.
    unsigned grids = cpu_shares(build->caps, problem->n);
    Heatmap heatmap = {.grid_stride = round_up(cells, CPU_LINE),
                       .line_stride =
                           round_up(2 * ((size_t)problem->grid_width + MAX_RADIUS), CPU_LINE),
                       .grids = (unsigned)CLAMP(problem->n / cells, 1, grids)};
    for (uint32_t d = 0; d <= problem->radius; d++)
        heatmap.taps[d] = expf(heatmap_falloff(problem) * (float)(d * d));
    const Heatmap *kept = plan_keep(build->plan, &heatmap, sizeof heatmap);

    ArrayId points = input_array(build, "points", 0, POINT_WORDS * problem->n, 0);
    ArrayId doubles = scratch_array(build, "grids", 2 * heatmap.grid_stride * heatmap.grids, 0);
    ArrayId out = cpu_output(build, cells);
    ArrayId sums = problem->radius ? scratch_array(build, "sums", cells, 0) : out;
    CPU_ADD_PASS(build, .function = add_points, .arrays = {points, doubles}, .extent = problem->n,
                 .shares = heatmap.grids, .context = kept);
    CPU_ADD_PASS(build, .function = sum_grids, .arrays = {doubles, sums}, .extent = cells,
                 .shares = cpu_shares(build->caps, cells * heatmap.grids), .context = kept);
    if (problem->radius == 0)
        return;
    unsigned shares = cpu_shares(build->caps, cells * problem->radius);
    ArrayId lines = scratch_array(build, "lines", shares * heatmap.line_stride, 0);
    CPU_ADD_PASS(build, .function = blur_rows, .arrays = {sums, out, lines},
                 .extent = problem->grid_height, .shares = shares, .context = kept);
}
