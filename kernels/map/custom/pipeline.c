// map pipeline: a built-in user's kernel, so that `check` covers passes, feeding, a reduction, and
// the types of other widths than a word.
#include "backends/source.h"
#include "kernels/common/boundaries.h"
#include "kernels/map/custom/custom.h"

#include <math.h>

#define FIRST "map/custom/built_in/pipeline_first.glsl"
#define SECOND "map/custom/built_in/pipeline_second.glsl"

const UserKernel *pipeline_kernel(void)
{
    static UserKernel kernel = {
        .passes = {{.path = FIRST}, {.path = SECOND}},
        .pass_count = 2,
        .inputs = {{.name = "x", .type = TYPE_U32, .is_generated = true, .feed = "next"},
                   {.name = "h", .type = TYPE_F16, .is_generated = true}},
        .outputs = {{.name = "low", .type = TYPE_U32, .reduction = &reduce_max_op},
                    {.name = "pair", .type = TYPE_F32X2},
                    {.name = "next", .type = TYPE_U32, .pass = 1},
                    {.name = "halves", .type = TYPE_F16, .pass = 1},
                    {.name = "quad", .type = TYPE_F32X4, .pass = 1}},
        .shape = {.sides = {0, 1, 1}, .rank = 1},
    };
    if (!kernel.passes->glsl) {
        kernel.passes[0].text = source_text(FIRST);
        kernel.passes[1].text = source_text(SECOND);
        kernel_translate(&kernel, NULL);
    }
    return &kernel;
}

static Problem with_kernel(const Problem *problem)
{
    Problem whole = *problem;
    whole.kernel = pipeline_kernel();
    return whole;
}

static Shapes shapes(const Problem *problem)
{
    Problem whole = with_kernel(problem);
    return kernel_shapes(&whole);
}

static void generate(const Problem *problem, Source source, uint32_t *words)
{
    Problem whole = with_kernel(problem);
    kernel_generate(&whole, source, words);
    // Halves from 2^-14 to 2, which no GPU flushes to zero, and which keep the results exact.
    for (size_t i = round_up(problem->n, 4); i < kernel_input_words(&whole); i++)
        words[i] = (words[i] & 0x3BFF3BFF) | 0x04000400;
}

static void reference_step(size_t n, const uint32_t *x, const uint32_t *h, uint32_t *result)
{
    uint32_t low = 0;
    for (size_t i = 0; i < n; i++)
        low = MAX(low, x[MIN(i + 1, n - 1)] & 0xFFFFFF);
    g_autofree uint32_t *halves = g_new(uint32_t, n + 1);
    uint32_t *quads = result + n + div_up(n, 2);
    for (size_t i = 0; i < n; i++) {
        size_t before = i ? i - 1 : 0;
        size_t after = MIN(i + 1, n - 1);
        float level = floorf(word_to_float(element_word(TYPE_F16, h, i)) * 256);
        result[i] = x[i] * 3 + low + (x[after ? after - 1 : 0] >> 24);
        // The lane past the end repeats the last element.
        halves[i] = halves[i + 1] = float_to_word((float)(x[i] & 255) + level);
        quads[4 * i] = float_to_word((float)(x[before] & 255));
        quads[4 * i + 1] = float_to_word((float)(x[before ? before - 1 : 0] >> 24));
        quads[4 * i + 2] = element_word(TYPE_F16, h, after);
        quads[4 * i + 3] = float_to_word((float)i);
    }
    floats_to_halves(halves, round_up(n, 2), result + n);
}

static void reference(const Problem *problem, const uint32_t *const *inputs, Reference *answer)
{
    size_t n = problem->n;
    uint32_t *result = reference_exact(answer);
    for (uint32_t step = 0; step < problem_steps(problem); step++) {
        g_autofree uint32_t *x = g_memdup2(step ? result : inputs[0], n * sizeof *x);
        reference_step(n, x, inputs[0] + round_up(n, 4), result);
    }
}

// Sizes are part of a user's shader, so each costs several compiles.
static void cover(Coverage *coverage)
{
    Problem problem = {.op = KERNEL_PIPELINE, .type = TYPE_U32, .steps = 5};
    for (; problem.submit <= SUBMIT_READBACK; problem.submit++, problem.steps--)
        COVER(coverage, SIZES(1021), .problem = problem, .is_core = true);
    problem.submit = SUBMIT_ONCE;
    COVER(coverage, SIZES(16385), .problem = problem, .caps = CAPS_TINY, .backends = ON_GLES,
          .level = LEVEL_FULL);
    COVER(coverage, SIZES(1, (1 << 18) + 1), .problem = problem, .level = LEVEL_FULL);
}

const Op map_pipeline_op = {
    .workload = "map",
    .name = "pipeline",
    .code = KERNEL_PIPELINE,
    .types = 1 << TYPE_U32,
    .default_type = TYPE_U32,
    .takes_steps = true,
    .on_request = true,
    .shapes = shapes,
    .generate = generate,
    .reference = reference,
    .variants = kernel_variants + 1,
    .has_users_shaders = true,
    .cover = cover,
};
