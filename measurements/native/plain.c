#include "measurements/native/plain.h"

#include "kernels/element.h"

#include <math.h>
#include <omp.h>

#define UNUSED __attribute__((unused))

enum { SIDE = PLAIN_GRID_SIDE, CELLS = SIDE * SIDE, MAX_THREADS = 1024 };

void plain_copy(const void *x, UNUSED const void *y, void *out, size_t n)
{
#pragma omp parallel for simd
    for (size_t i = 0; i < n; i++)
        ((uint32_t *)out)[i] = ((const uint32_t *)x)[i];
}

void plain_axpy_f32(const void *x, const void *y, void *out, size_t n)
{
#pragma omp parallel for simd
    for (size_t i = 0; i < n; i++)
        ((float *)out)[i] = 3 * ((const float *)x)[i] + ((const float *)y)[i];
}

void plain_sum_u32(const void *x, UNUSED const void *y, void *out, size_t n)
{
    uint32_t sum = 0;
#pragma omp parallel for simd reduction(+ : sum)
    for (size_t i = 0; i < n; i++)
        sum += ((const uint32_t *)x)[i];
    *(uint32_t *)out = sum;
}

void plain_sum_f32(const void *x, UNUSED const void *y, void *out, size_t n)
{
    float sum = 0;
#pragma omp parallel for simd reduction(+ : sum)
    for (size_t i = 0; i < n; i++)
        sum += ((const float *)x)[i];
    *(float *)out = sum;
}

void plain_min_u32(const void *x, UNUSED const void *y, void *out, size_t n)
{
    const uint32_t *values = x;
    uint32_t least = UINT32_MAX;
#pragma omp parallel for simd reduction(min : least)
    for (size_t i = 0; i < n; i++)
        least = values[i] < least ? values[i] : least;
    *(uint32_t *)out = least;
}

void plain_max_f32(const void *x, UNUSED const void *y, void *out, size_t n)
{
    const float *values = x;
    float greatest = -INFINITY;
#pragma omp parallel for simd reduction(max : greatest)
    for (size_t i = 0; i < n; i++)
        greatest = values[i] > greatest ? values[i] : greatest;
    *(float *)out = greatest;
}

// Each thread sums its part, then scans it on from the sums of the parts before.
#define DEFINE_SCAN(name, Value)                                                                   \
    void name(const void *x, UNUSED const void *y, void *out, size_t n)                            \
    {                                                                                              \
        Value totals[MAX_THREADS];                                                                 \
        _Pragma("omp parallel")                                                                    \
        {                                                                                          \
            size_t thread = (size_t)omp_get_thread_num(), threads = (size_t)omp_get_num_threads(); \
            size_t begin = n * thread / threads, end = n * (thread + 1) / threads;                 \
            Value total = 0, sum = 0;                                                              \
            _Pragma("omp simd reduction(+ : total)") for (size_t i = begin; i < end; i++) total += \
                ((const Value *)x)[i];                                                             \
            totals[thread] = total;                                                                \
            _Pragma("omp barrier") for (size_t before = 0; before < thread; before++) sum +=       \
                totals[before];                                                                    \
            for (size_t i = begin; i < end; i++)                                                   \
                ((Value *)out)[i] = sum += ((const Value *)x)[i];                                  \
        }                                                                                          \
    }

DEFINE_SCAN(plain_scan_u32, uint32_t)
DEFINE_SCAN(plain_scan_f32, float)

static inline void count_integers(const uint32_t *values, uint32_t *counts, size_t n, size_t bins)
{
    memset(counts, 0, bins * sizeof *counts);
#pragma omp parallel for reduction(+ : counts[:bins])
    for (size_t i = 0; i < n; i++)
        if (values[i] < bins)
            counts[values[i]]++;
}

void plain_histogram_u32(const void *x, UNUSED const void *y, void *out, size_t n)
{
    count_integers(x, out, n, PLAIN_BINS);
}

void plain_histogram_many_bins(const void *x, UNUSED const void *y, void *out, size_t n)
{
    count_integers(x, out, n, PLAIN_MANY_BINS);
}

void plain_histogram_f32(const void *x, UNUSED const void *y, void *out, size_t n)
{
    const float *values = x;
    uint32_t *counts = memset(out, 0, PLAIN_BINS * sizeof *counts);
#pragma omp parallel for reduction(+ : counts[:PLAIN_BINS])
    for (size_t i = 0; i < n; i++)
        if (values[i] >= 0 && values[i] < 1)
            counts[(int)(values[i] * PLAIN_BINS)]++;
}

void plain_histogram_rgba8(const void *x, UNUSED const void *y, void *out, size_t n)
{
    uint32_t *counts = memset(out, 0, PLAIN_BINS * sizeof *counts);
#pragma omp parallel for reduction(+ : counts[:PLAIN_BINS])
    for (size_t i = 0; i < n; i++)
        counts[pixel_luma(((const uint32_t *)x)[i])]++;
}

void plain_splat_nearest(const void *x, UNUSED const void *y, void *out, size_t n)
{
    const float *xy = x;
    uint32_t *grid = memset(out, 0, CELLS * sizeof *grid);
#pragma omp parallel for reduction(+ : grid[:CELLS])
    for (size_t i = 0; i < n; i++) {
        float across = xy[2 * i], down = xy[2 * i + 1];
        if (across >= 0 && across < SIDE && down >= 0 && down < SIDE)
            grid[(int)down * SIDE + (int)across]++;
    }
}

static inline void add_if_inside(uint32_t *grid, int column, int row, int weight)
{
    if (column >= 0 && column < SIDE && row >= 0 && row < SIDE)
        grid[row * SIDE + column] += (uint32_t)weight;
}

void plain_splat_bilinear(const void *x, UNUSED const void *y, void *out, size_t n)
{
    const float *xy = x;
    uint32_t *grid = memset(out, 0, CELLS * sizeof *grid);
#pragma omp parallel for reduction(+ : grid[:CELLS])
    for (size_t i = 0; i < n; i++) {
        int across = (int)floorf(16 * xy[2 * i]), down = (int)floorf(16 * xy[2 * i + 1]);
        int column = across >> 4, row = down >> 4, a = across & 15, b = down & 15;
        add_if_inside(grid, column, row, (16 - a) * (16 - b));
        add_if_inside(grid, column + 1, row, a * (16 - b));
        add_if_inside(grid, column, row + 1, (16 - a) * b);
        add_if_inside(grid, column + 1, row + 1, a * b);
    }
}
