// The references against values worked out on paper, and the checker against wrong outputs.
#include "reports/model/arena.h"
#include "tests/support/cases.h"

#include <float.h>
#include <math.h>

#define WORDS(...) ((const uint32_t[]){__VA_ARGS__})
#define FLOATS(...) ((const float[]){__VA_ARGS__})

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reference, reference_clear)

static Reference answer(const char *name, Problem problem, const void *x, const void *y)
{
    const Op *op = op_find(name, NULL);
    Shapes shapes = op->shapes(&problem);
    size_t bytes = problem.n * shapes.element_words * sizeof(uint32_t);
    // A reference may read its inputs for as long as it lives.
    static Arena *inputs;
    inputs = inputs ? inputs : arena_new();
    const uint32_t *first = arena_copy(inputs, x, bytes), *second = arena_copy(inputs, y, bytes);
    Reference reference = {.type = shapes.output_type, .count = shapes_output_words(shapes)};
    op->reference(&problem, (const uint32_t *[]){first, second}, &reference);
    return reference;
}

// Takes `reference`.
static void expect_words(Reference reference, const void *expected, size_t bytes, int line)
{
    g_autofree uint32_t *words = g_memdup2(expected, bytes);
    cr_assert_eq(reference.count * sizeof *words, bytes, "line %d", line);
    g_autofree uint32_t *got = reference_words(&reference);
    for (size_t i = 0; i < reference.count; i++)
        cr_expect_eq(got[i], words[i], "line %d: index %zu is 0x%08X", line, i, got[i]);
    reference_clear(&reference);
}
#define EXPECT(reference, expected) expect_words(reference, expected, sizeof(expected), __LINE__)

Test(references, map)
{
    EXPECT(answer("map", (Problem){.op = MAP_AXPY, .type = TYPE_U32, .n = 2}, WORDS(5, 0x80000001),
                  WORDS(2, 4)),
           WORDS(17, 0x80000007));
    EXPECT(answer("map", (Problem){.op = MAP_AXPY, .type = TYPE_F32, .n = 2}, FLOATS(0.5F, -2),
                  FLOATS(1, 0.25F)),
           FLOATS(2.5F, -5.75F));
    EXPECT(answer("map", (Problem){.op = MAP_COPY, .type = TYPE_F32, .n = 3},
                  WORDS(1, 0x7F800001, 1U << 31), NULL),
           WORDS(1, 0x7F800001, 1U << 31));
}

static Reference reduced(unsigned op, ElementType type, const void *three)
{
    return answer("reduce", (Problem){.op = op, .type = type, .n = 3}, three, NULL);
}

Test(references, reduce)
{
    const uint32_t *mixed = WORDS(7, UINT32_MAX, 3);
    EXPECT(reduced(REDUCE_SUM, TYPE_U32, mixed), WORDS(9));
    EXPECT(reduced(REDUCE_MIN, TYPE_U32, mixed), WORDS(3));
    EXPECT(reduced(REDUCE_MAX, TYPE_U32, mixed), WORDS(UINT32_MAX));
    EXPECT(reduced(REDUCE_MIN, TYPE_I32, mixed), WORDS(UINT32_MAX));
    EXPECT(reduced(REDUCE_MAX, TYPE_I32, mixed), WORDS(7));
    EXPECT(reduced(REDUCE_SUM, TYPE_F32, FLOATS(1e8F, 0.5F, -1e8F)), FLOATS(0.5F));
    EXPECT(reduced(REDUCE_MIN, TYPE_F32, FLOATS(NAN, 0, -0x1p-149F)), FLOATS(-0x1p-149F));
    EXPECT(reduced(REDUCE_MAX, TYPE_F32, FLOATS(-2, NAN, -INFINITY)), FLOATS(-2));
}

Test(references, scan)
{
    const uint32_t *wrapping = WORDS(3, UINT32_MAX, 5, 1);
    EXPECT(
        answer("scan", (Problem){.op = SCAN_INCLUSIVE, .type = TYPE_U32, .n = 4}, wrapping, NULL),
        WORDS(3, 2, 7, 8));
    EXPECT(
        answer("scan", (Problem){.op = SCAN_EXCLUSIVE, .type = TYPE_I32, .n = 4}, wrapping, NULL),
        WORDS(0, 3, 2, 7));
    EXPECT(answer("scan", (Problem){.op = SCAN_INCLUSIVE, .type = TYPE_F32, .n = 3},
                  FLOATS(0.5F, -2, 4), NULL),
           FLOATS(0.5F, -1.5F, 2.5F));
    EXPECT(answer("scan", (Problem){.op = SCAN_EXCLUSIVE, .type = TYPE_F32, .n = 3},
                  FLOATS(1, -2, 4), NULL),
           FLOATS(0, 1, -1));
}

Test(references, histogram)
{
    EXPECT(answer("histogram", (Problem){.type = TYPE_U32, .n = 6, .bins = 3, .lo = 0, .hi = 10},
                  WORDS(0, 3, 4, 6, 7, 10), NULL),
           WORDS(2, 2, 1));
    EXPECT(answer("histogram", (Problem){.type = TYPE_I32, .n = 4, .bins = 2, .lo = -2, .hi = 2},
                  WORDS(-3U, -2U, -1U, 0), NULL),
           WORDS(2, 1));
    // The floats nearest a third lie on either side of it.
    EXPECT(answer("histogram", (Problem){.type = TYPE_F32, .n = 6, .bins = 3, .lo = 0, .hi = 1},
                  FLOATS(0x1.555554p-2F, 0x1.555556p-2F, -0.0F, -0x1p-149F, 1, NAN), NULL),
           WORDS(2, 1, 0));
    // The middle of this range is just above 0.5, which no sum of doubles would show.
    EXPECT(answer("histogram",
                  (Problem){.type = TYPE_F32, .n = 1, .bins = 2, .lo = 1e-300, .hi = 1},
                  FLOATS(0.5F), NULL),
           WORDS(1, 0));
    // Red, green, blue and white have the lumas 54, 182, 19 and 255.
    EXPECT(answer("histogram",
                  (Problem){.type = TYPE_RGBA8, .n = 4, .bins = 5, .lo = 19, .hi = 194},
                  WORDS(0xFF, 0xFF00, 0xFF0000, UINT32_MAX), NULL),
           WORDS(1, 1, 0, 0, 1));
}

Test(references, channels)
{
    // Red 10, green 200 and blue 30 have the luma 147. Alpha counts nowhere.
    Problem problem = {
        .op = HISTOGRAM_CHANNELS, .type = TYPE_RGBA8, .n = 2, .bins = 2, .lo = 20, .hi = 256};
    EXPECT(answer("histogram", problem, WORDS(0xFF1EC80A, 0x000000FF), NULL),
           WORDS(0, 1, 0, 1, 1, 0, 1, 1));
}

static Reference splatted(unsigned op, float x, float y)
{
    Problem problem = {.op = op, .type = TYPE_F32, .n = 1, .grid_width = 3, .grid_height = 2};
    return answer("splat", problem, FLOATS(x, y), NULL);
}

Test(references, splat)
{
    EXPECT(splatted(SPLAT_BILINEAR, 1.25F, 0.13F), WORDS(0, 168, 56, 0, 24, 8));
    EXPECT(splatted(SPLAT_BILINEAR, -0.25F, -0.25F), WORDS(144, 0, 0, 0, 0, 0));
    EXPECT(splatted(SPLAT_BILINEAR, 2.5F, 0), WORDS(0, 0, 128, 0, 0, 0));
    EXPECT(splatted(SPLAT_BILINEAR, -0x1p-149F, 1), WORDS(0, 0, 0, 240, 0, 0));
    EXPECT(splatted(SPLAT_BILINEAR, NAN, 1), WORDS(0, 0, 0, 0, 0, 0));
    EXPECT(splatted(SPLAT_NEAREST, 2.99F, 1), WORDS(0, 0, 0, 0, 0, 1));
    EXPECT(splatted(SPLAT_NEAREST, -0.25F, 0), WORDS(0, 0, 0, 0, 0, 0));
}

static Reference heated(uint32_t radius, float weight)
{
    const Problem problem = {.op = SPLAT_HEATMAP,
                             .type = TYPE_F32,
                             .n = 4,
                             .grid_width = 3,
                             .grid_height = 2,
                             .radius = radius};
    // Only the first two count: the third is just off the grid, and the last is not finite.
    const float *points = FLOATS(0.9F, 0, weight, 0, 0.5F, -1, -0.25F, 0, 100, 2, 1, INFINITY);
    g_autofree uint32_t *words = g_memdup2(points, 12 * sizeof *points);
    Reference reference = {.type = TYPE_F32, .count = 6};
    splat_heatmap_op.reference(&problem, (const uint32_t *[]){words}, &reference);
    return reference;
}

Test(references, heatmap)
{
    g_auto(Reference) spread = heated(1, 3);
    const double expected[] = {2, 2 * exp(-4.5), 0, 2 * exp(-4.5), 2 * exp(-9), 0};
    for (size_t i = 0; i < spread.count; i++) {
        cr_expect_float_eq(spread.values[i], expected[i], 1e-15, "cell %zu", i);
        cr_expect_eq(spread.tolerance, 4 * 0x1p-12);
    }
    g_auto(Reference) whole = heated(0, 3);
    g_auto(Reference) real = heated(0, 1.5F);
    cr_expect(whole.values[0] == 2 && whole.values[1] == 0 && whole.tolerance == 0);
    cr_expect_eq(real.tolerance, 2.5 * 0x1p-12);
}

Test(references, float_sums_refuse_what_has_no_answer)
{
    const uint32_t huge = float_to_word(FLT_MAX / 2);
    const uint32_t *overflowing = WORDS(0, huge, huge, huge);
    const uint32_t *undefined = WORDS(0, 0, 0, float_to_word(NAN));
    static const char *const first_overflows[][2] = {
        {"map", "index 1 "}, {"reduce", "index 2 "}, {"scan", "index 2 "}};
    for (size_t i = 0; i < G_N_ELEMENTS(first_overflows); i++) {
        const Op *op = op_find(first_overflows[i][0], NULL);
        const Problem problem = {.type = TYPE_F32, .n = 4};
        g_autofree char *large =
            op->refuse(&problem, (const uint32_t *[]){overflowing, overflowing});
        g_autofree char *nan = op->refuse(&problem, (const uint32_t *[]){undefined, undefined});
        cr_expect(large && strstr(large, first_overflows[i][1]), "%s", op->workload);
        cr_expect(nan && strstr(nan, "index 3 "), "%s", op->workload);
    }
}

Test(checker, fails_all_zeros_and_all_nan_in_every_op_and_type, .fini = dataset_forget)
{
    g_autoptr(GArray) cases = check_cases("--backend cpu --size 1000", LEVEL_DEFAULT);
    cr_assert_geq(cases->len, 27);
    for (unsigned i = 0; i < cases->len; i++) {
        g_autoptr(Dataset) dataset = dataset_get(case_at(cases, i), NULL);
        g_autofree char *id = case_id(case_at(cases, i));
        const Reference *reference = &dataset->reference;
        g_autofree uint32_t *output = g_new0(uint32_t, reference->count);
        cr_expect_gt(reference_compare(reference, output).wrong, 0, "%s", id);
        memset(output, 0xFF, reference->count * sizeof *output);
        cr_expect_eq(reference_compare(reference, output).wrong, reference->count, "%s", id);
        g_autofree uint32_t *right = reference_words(reference);
        cr_expect_eq(reference_compare(reference, right).wrong, 0, "%s", id);
    }
}

static bool accepts(const Reference *reference, float value)
{
    return reference_compare(reference, WORDS(float_to_word(value))).wrong == 0;
}

Test(checker, sees_one_lost_element_in_whole_numbers, .fini = dataset_forget)
{
    g_autoptr(GArray) cases = run_cases("--workload reduce --backend cpu --size 100000");
    g_autoptr(Dataset) real = dataset_get(case_at(cases, 0), NULL);
    g_autoptr(Dataset) whole = dataset_whole(real->source);
    float real_sum = (float)real->reference.values[0];
    float whole_sum = (float)whole->reference.values[0];
    cr_expect(accepts(&real->reference, real_sum - word_to_float(real->inputs.words[0][0])));
    size_t unseen = 0;
    for (size_t i = 0; i < 100000; i++)
        unseen += accepts(&whole->reference, whole_sum - word_to_float(whole->inputs.words[0][i]));
    cr_expect_eq(unseen, 0);
}

Test(checker, allows_the_stated_tolerances_and_no_more)
{
    g_auto(Reference) sum = reduced(REDUCE_SUM, TYPE_F32, FLOATS(0.5F, -0.25F, 0.25F));
    cr_expect(accepts(&sum, 0.5F + 0x1p-14F));
    cr_expect_not(accepts(&sum, 0.5F + 0x1.01p-14F));

    g_auto(Reference) axpy =
        answer("map", (Problem){.op = MAP_AXPY, .type = TYPE_F32, .n = 1}, FLOATS(1), FLOATS(0));
    cr_expect(accepts(&axpy, 3 + 0x2p-22F));
    cr_expect_not(accepts(&axpy, 3 + 0x4p-22F));
}

Test(checker, tells_zeros_apart_only_in_a_copy)
{
    g_auto(Reference) least = reduced(REDUCE_MIN, TYPE_F32, FLOATS(0, 1, 2));
    g_auto(Reference) copy =
        answer("map", (Problem){.op = MAP_COPY, .type = TYPE_F32, .n = 1}, FLOATS(0), NULL);
    cr_expect(accepts(&least, -0.0F));
    cr_expect_not(accepts(&least, 0x1p-149F));
    cr_expect_not(accepts(&copy, -0.0F));
}

Test(checker, describes_the_first_bad_element)
{
    g_auto(Reference) copy =
        answer("map", (Problem){.op = MAP_COPY, .type = TYPE_I32, .n = 3}, WORDS(1, 2, 3), NULL);
    const uint32_t *output = WORDS(1, -5U, 4);
    Comparison comparison = reference_compare(&copy, output);
    g_autofree char *text = comparison_describe(comparison, &copy, output);
    cr_expect_str_eq(text,
                     "index 1 is -5 (0xFFFFFFFB), expected 2 (0x00000002); 2 of 3 elements wrong");
    cr_expect_eq(comparison.max_error, 7);
}

Test(checker, carries_prefixes_and_their_tolerances_from_block_to_block)
{
    enum { N = 2 * BLOCK_REALS + 3 };
    float halves[N];
    uint32_t output[N];
    for (size_t i = 0; i < N; i++) {
        halves[i] = 0.5F;
        output[i] = float_to_word(0.5F * (float)i * (1 + 0x1p-15F));
    }
    g_auto(Reference) scan =
        answer("scan", (Problem){.op = SCAN_EXCLUSIVE, .type = TYPE_F32, .n = N}, halves, NULL);
    cr_expect_eq(reference_compare(&scan, output).wrong, 0);

    output[1024] = float_to_word(512.0625F);
    g_autofree char *text = comparison_describe(reference_compare(&scan, output), &scan, output);
    cr_expect_str_eq(text, "index 1024 is 512.0625 (0x44000400), expected 512 within 0.0312; 1 of "
                           "1027 elements wrong");
}
