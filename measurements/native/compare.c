// Times the cpu backend against plain native loops, interleaved, and prints the ratios.
//
//     meson compile -C build native-comparison && build/measurements/native/native-comparison
//     [GLOB]
#include "backends/backend.h"
#include "kernels/op.h"
#include "measurements/native/plain.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 11, RUNS_PER_ROUND = 3, SIDE = PLAIN_GRID_SIDE };

typedef struct {
    const char *name;
    const Op *op;
    PlainLoop *plain;
    ElementType type;
    double top; // inputs are uniform from 0 up to this, which is also a histogram's range
    uint32_t bins;
    bool constant;
} NativeCase;

static const NativeCase cases[] = {
    {"map/copy/u32", &map_copy_op, plain_copy, TYPE_U32, .top = 0x1p32},
    {"map/axpy/f32", &map_axpy_op, plain_axpy_f32, TYPE_F32, .top = 1},
    {"reduce/sum/u32", &reduce_sum_op, plain_sum_u32, TYPE_U32, .top = 0x1p32},
    {"reduce/sum/f32", &reduce_sum_op, plain_sum_f32, TYPE_F32, .top = 1},
    {"reduce/min/u32", &reduce_min_op, plain_min_u32, TYPE_U32, .top = 0x1p32},
    {"reduce/max/f32", &reduce_max_op, plain_max_f32, TYPE_F32, .top = 1},
    {"scan/inclusive/u32", &scan_inclusive_op, plain_scan_u32, TYPE_U32, .top = 0x1p32},
    {"scan/inclusive/f32", &scan_inclusive_op, plain_scan_f32, TYPE_F32, .top = 1},
    {"histogram/u32", &histogram_count_op, plain_histogram_u32, TYPE_U32, .top = PLAIN_BINS,
     .bins = PLAIN_BINS},
    {"histogram/u32/constant", &histogram_count_op, plain_histogram_u32, TYPE_U32,
     .top = PLAIN_BINS, .bins = PLAIN_BINS, .constant = true},
    {"histogram/u32/65536-bins", &histogram_count_op, plain_histogram_many_bins, TYPE_U32,
     .top = PLAIN_MANY_BINS, .bins = PLAIN_MANY_BINS},
    {"histogram/f32", &histogram_count_op, plain_histogram_f32, TYPE_F32, .top = 1,
     .bins = PLAIN_BINS},
    {"histogram/rgba8", &histogram_count_op, plain_histogram_rgba8, TYPE_RGBA8, .top = PLAIN_BINS,
     .bins = PLAIN_BINS},
    {"splat/nearest", &splat_nearest_op, plain_splat_nearest, TYPE_F32, .top = SIDE},
    {"splat/bilinear", &splat_bilinear_op, plain_splat_bilinear, TYPE_F32, .top = SIDE},
    {"splat/bilinear/constant", &splat_bilinear_op, plain_splat_bilinear, TYPE_F32, .top = SIDE,
     .constant = true},
};

static uint32_t *allocate_aligned(size_t words)
{
    uint32_t *memory = aligned_alloc(64, round_up(words * sizeof *memory, 64));
    g_assert(memory);
    return memory;
}

static uint32_t *make_input(const NativeCase *c, size_t words)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    uint32_t *input = allocate_aligned(words);
    double top = c->type == TYPE_RGBA8 ? 0x1p32 : c->top;
    for (size_t i = 0; i < words; i++) {
        double value = top * (c->constant ? 0.3 : g_rand_int(random) * 0x1p-32);
        input[i] = c->type == TYPE_F32 ? float_to_word((float)value) : (uint32_t)value;
    }
    return input;
}

static int compare_doubles(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return values[count / 2];
}

// The plain float sums round far more than ours, so this only shows that both do the same job.
static bool agree(const NativeCase *c, const uint32_t *ours, const uint32_t *plain, size_t words)
{
    if (c->type != TYPE_F32 || c->bins || c->op->takes_grid)
        return memcmp(ours, plain, words * sizeof *ours) == 0;
    for (size_t i = 0; i < words; i++)
        if (!(fabsf(word_to_float(ours[i]) - word_to_float(plain[i])) <=
              0.01f * word_to_float(ours[i])))
            return false;
    return true;
}

static void time_both(const NativeCase *c, size_t n, Job *job, const uint32_t *const *inputs,
                      uint32_t *plain_output)
{
    double ours[ROUNDS], plain[ROUNDS], ratios[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        ours[round] = plain[round] = INFINITY;
        for (size_t run = 0; run < RUNS_PER_ROUND; run++) {
            Dispatch dispatch = {0};
            job->device->api->dispatch(job, &dispatch, NULL);
            ours[round] = fmin(ours[round], dispatch.wall_ms);
        }
        for (size_t run = 0; run < RUNS_PER_ROUND; run++) {
            double start = clock_ms();
            c->plain(inputs[0], inputs[1], plain_output, n);
            plain[round] = fmin(plain[round], clock_ms() - start);
        }
        ratios[round] = plain[round] / ours[round];
    }
    double millions = (double)n / 1e6;
    printf("| %-24s | 2^%d | %5.2f | %5.2f | %5.2f |\n", c->name, ilogb((double)n),
           millions / median(ours, ROUNDS), millions / median(plain, ROUNDS),
           median(ratios, ROUNDS));
}

static bool compare_case(Device *device, const NativeCase *c, size_t n)
{
    const Api *api = device->api;
    Caps caps = api->caps(device, BACKEND_CPU);
    Problem problem = {.op = c->op->code,
                       .type = c->type,
                       .n = n,
                       .bins = c->bins,
                       .hi = c->top,
                       .grid_width = SIDE,
                       .grid_height = SIDE};
    Choice choice = choice_default(c->op, "tuned", &problem, &caps);
    g_autoptr(Plan) plan = choice_plan(&choice, &problem, &caps);
    g_autoptr(Job) job = api->prepare(device, &caps, plan, NULL);
    g_assert(job);

    g_autofree uint32_t *x = make_input(c, 2 * n);
    g_autofree uint32_t *ours = allocate_aligned(plan->output_words);
    g_autofree uint32_t *plain = allocate_aligned(plan->output_words);
    const uint32_t *inputs[] = {x, x + n};
    api->upload(job, inputs, NULL);
    time_both(c, n, job, inputs, plain);
    api->readback(job, ours, NULL);
    return agree(c, ours, plain, plan->output_words);
}

int main(int argc, char **argv)
{
    g_autoptr(Device) device = api_get(API_CPU)->open(&(DeviceOptions){0}, NULL);
    printf("%s, %s\n\n", device->info.name, device->info.driver);
    puts("| case | n | ours, Gelem/s | plain, Gelem/s | ratio |\n| --- | --- | --- | --- | --- |");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (argc > 1 && !g_pattern_match_simple(argv[1], cases[i].name))
            continue;
        if (!compare_case(device, &cases[i], 1 << 20) ||
            !compare_case(device, &cases[i], 1 << 24)) {
            fprintf(stderr, "%s: the two outputs differ\n", cases[i].name);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
