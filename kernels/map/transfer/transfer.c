// map transfer: a copy of floats, whose variants differ in how the data gets there and back.
#include "kernels/common/arrays.h"
#include "kernels/common/boundaries.h"
#include "kernels/common/values.h"

static void generate(const Problem *problem, Source source, uint32_t *words)
{
    values_generate(problem, source, true, words);
}

static void reference(const Problem *problem, const uint32_t *const *inputs, Reference *answer)
{
    memcpy(reference_exact(answer), inputs[0], problem->n * sizeof **inputs);
}

static void through_textures(const Build *build, ArrayFormat format, Transfer transfer)
{
    size_t n = build->problem->n;
    unsigned group = format == FORMAT_BYTES ? 1 : 4;
    if (format == FORMAT_FLOAT32 && !build->caps->renders_float32)
        plan_lacks(build->plan, "float targets need EXT_color_buffer_float");
    build->plan->transfer = transfer;
    ArrayId x = PLAN_ARRAY(build->plan, .name = "x", .role = ARRAY_INPUT, .words = n,
                           .group = group, .format = format);
    ArrayId result =
        PLAN_ARRAY(build->plan, .name = "result", .words = n, .group = group, .format = format);
    PLAN_ADD(build->plan, .kind = STEP_GATHER, .target = result,
             .bindings = {{"x", x, .stream = group}},
             .shader = group == 1 ? "map/gles_one_each.glsl" : "map/gles_quads.glsl",
             .defines = {{"AXPY", false}, {"REAL", false}, {"QUADS", 1}});
    plan_output(build->plan, result, n);
}

#define TEXTURE_PATH(name, format, transfer)                                                       \
    static void name(const Build *build)                                                           \
    {                                                                                              \
        through_textures(build, format, transfer);                                                 \
    }

TEXTURE_PATH(floats, FORMAT_FLOAT32, TRANSFER_BEST)
TEXTURE_PATH(integers, FORMAT_WORD, TRANSFER_BEST)
TEXTURE_PATH(bytes, FORMAT_BYTES, TRANSFER_BEST)
TEXTURE_PATH(floats_buffered, FORMAT_FLOAT32, TRANSFER_PACK_BUFFER)
TEXTURE_PATH(integers_buffered, FORMAT_WORD, TRANSFER_PACK_BUFFER)
TEXTURE_PATH(bytes_buffered, FORMAT_BYTES, TRANSFER_PACK_BUFFER)

static void through_memory(const Build *build, Transfer transfer)
{
    build->plan->transfer = transfer;
    build_part(build, &map_copy_op, "tuned", *build->problem, 0);
}

static void mapped(const Build *build)
{
    through_memory(build, TRANSFER_MAPPED);
}

static void staged(const Build *build)
{
    through_memory(build, TRANSFER_STAGED);
}

// A float path need not keep subnormals or NaN, so only the others get awkward bits.
static void cover(Coverage *coverage)
{
    const Problem problem = {.type = TYPE_F32};
    COVER(coverage, SIZES(1, 5, 4099), .problem = problem);
    COVER(coverage, SIZES(12289), .problem = problem, .dist = DIST_EDGES, .variants = "/(?!float)");
    COVER(coverage, SIZES(16385), .problem = problem, .caps = CAPS_TINY);
    COVER(coverage, SIZES(PAST_FLOAT_INTEGERS), .problem = problem, .level = LEVEL_FULL);
}

static const Variant variants[] = {
    VARIANT(.name = "float", .backends = ON_FRAGMENT, .build = floats,
            .description = "RGBA32F textures, read by glReadPixels.", .shown = true),
    VARIANT(.name = "integer", .backends = ON_FRAGMENT, .build = integers,
            .description = "RGBA32UI textures, read by glReadPixels.", .shown = true),
    VARIANT(.name = "rgba8", .backends = ON_FRAGMENT, .build = bytes,
            .description = "A float's four bytes in each RGBA8 texel, read by glReadPixels.",
            .shown = true),
    VARIANT(.name = "float-pbo", .backends = ON_FRAGMENT, .build = floats_buffered,
            .description = "RGBA32F textures, read through a pack buffer and a fence.",
            .shown = true),
    VARIANT(.name = "integer-pbo", .backends = ON_FRAGMENT, .build = integers_buffered,
            .description = "RGBA32UI textures, read through a pack buffer and a fence.",
            .shown = true),
    VARIANT(.name = "rgba8-pbo", .backends = ON_FRAGMENT, .build = bytes_buffered,
            .description = "RGBA8 texels, read through a pack buffer and a fence.", .shown = true),
    VARIANT(.name = "mapped", .backends = ON_VULKAN, .build = mapped,
            .description = "Buffers in memory that the host maps, and the device works in.",
            .shown = true),
    VARIANT(.name = "staged", .backends = ON_VULKAN, .build = staged,
            .description = "Device-local buffers, filled and read through staging buffers.",
            .shown = true),
    {0},
};

const Op map_transfer_op = {
    .workload = "map",
    .name = "transfer",
    .types = 1 << TYPE_F32,
    .default_type = TYPE_F32,
    .on_request = true,
    .shapes = shapes_like_input,
    .generate = generate,
    .reference = reference,
    .variants = variants,
    .cover = cover,
};
