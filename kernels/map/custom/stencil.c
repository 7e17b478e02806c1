// map stencil: a built-in user's kernel, so that `check` covers several outputs from one pass.
#include "backends/source.h"
#include "kernels/common/boundaries.h"
#include "kernels/common/values.h"
#include "kernels/map/custom/custom.h"

#define TEXT "map/custom/built_in/stencil.glsl"

UserKernel stencil_kernel(size_t n)
{
    UserShape shape = {.sides = {n, 1, 1}, .rank = 1};
    UserKernel kernel = {
        .passes = {{.path = TEXT, .text = source_text(TEXT)}},
        .pass_count = 1,
        .inputs = {{.name = "x", .type = TYPE_U32, .shape = shape},
                   {.name = "pixel", .type = TYPE_RGBA8, .shape = shape}},
        .outputs = {{.name = "sum", .type = TYPE_U32},
                    {.name = "step_up", .type = TYPE_I32},
                    {.name = "low_half", .type = TYPE_F32},
                    {.name = "reversed", .type = TYPE_RGBA8}},
        .values = {{.name = "scale", .type = TYPE_F32, .word = float_to_word(0.25F)}},
        .shape = shape,
        .word_count = n,
    };
    kernel_translate(&kernel, NULL);
    return kernel;
}

static Shapes shapes(const Problem *problem)
{
    Shapes shapes = shapes_like_input(problem);
    shapes.output_rows = MAX_FIELDS;
    return shapes;
}

static void reference(const Problem *problem, const uint32_t *const *inputs, Reference *answer)
{
    size_t n = problem->n;
    const uint32_t *x = inputs[0];
    uint32_t *out = reference_exact(answer);
    for (size_t i = 0; i < n; i++) {
        uint32_t next = x[MIN(i + 1, n - 1)];
        out[i] = x[i ? i - 1 : 0] + x[i] + next;
        out[n + i] = next - x[i];
        out[2 * n + i] = float_to_word((float)(x[i] % 65536) / 4);
        out[3 * n + i] = GUINT32_SWAP_LE_BE(x[i]);
    }
}

// Sizes are part of a user's shader, so each costs a compile.
static void cover(Coverage *coverage)
{
    COVER(coverage, SIZES(1021, 1020), .problem = {.type = TYPE_U32}, .is_core = true);
    COVER(coverage, SIZES(16385, 16388), .problem = {.type = TYPE_U32}, .caps = CAPS_TINY,
          .backends = ON_GLES);
    COVER(coverage, SIZES(1, (1 << 20) + 1), .problem = {.type = TYPE_U32}, .level = LEVEL_FULL);
}

const Op map_stencil_op = {
    .workload = "map",
    .name = "stencil",
    .code = KERNEL_STENCIL,
    .types = 1 << TYPE_U32,
    .default_type = TYPE_U32,
    .on_request = true,
    .shapes = shapes,
    .generate = values_generate_any,
    .reference = reference,
    .variants = kernel_variants + 1,
    .has_users_shaders = true,
    .cover = cover,
};
