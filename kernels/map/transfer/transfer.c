// map transfer: a copy of floats, whose variants differ in how the data gets there and back.
#include "kernels/common/arrays.h"
#include "kernels/common/boundaries.h"
#include "kernels/common/values.h"

static void reference(const Problem *problem, const uint32_t *const *inputs, Reference *answer)
{
    memcpy(reference_exact(answer), inputs[0], problem->n * sizeof **inputs);
}

static void textures(const Build *build)
{
    ArrayFormat format = build->variant->mode;
    size_t n = build->problem->n;
    unsigned group = format == FORMAT_BYTES ? 1 : 4;
    if (format == FORMAT_FLOAT32 && !build->caps->renders_float32)
        plan_lacks(build->plan, "float targets need EXT_color_buffer_float");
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

static void pack_buffer(const Build *build)
{
    build->plan->transfer = TRANSFER_PACK_BUFFER;
    textures(build);
}

static void buffers(const Build *build)
{
    build->plan->transfer = build->variant->mode;
    build_part(build, &map_copy_op, *build->problem, 0);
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
    VARIANT(.name = "float", .backends = ON_FRAGMENT, .build = textures, .mode = FORMAT_FLOAT32,
            .description = "RGBA32F textures, read by glReadPixels.", .shown = true),
    VARIANT(.name = "integer", .backends = ON_FRAGMENT, .build = textures, .mode = FORMAT_WORD,
            .description = "RGBA32UI textures, read by glReadPixels.", .shown = true),
    VARIANT(.name = "rgba8", .backends = ON_FRAGMENT, .build = textures, .mode = FORMAT_BYTES,
            .description = "A float's four bytes in each RGBA8 texel, read by glReadPixels.",
            .shown = true),
    VARIANT(.name = "float-pbo", .backends = ON_FRAGMENT, .build = pack_buffer,
            .mode = FORMAT_FLOAT32,
            .description = "RGBA32F textures, read through a pack buffer and a fence.",
            .shown = true),
    VARIANT(.name = "integer-pbo", .backends = ON_FRAGMENT, .build = pack_buffer,
            .mode = FORMAT_WORD,
            .description = "RGBA32UI textures, read through a pack buffer and a fence.",
            .shown = true),
    VARIANT(.name = "rgba8-pbo", .backends = ON_FRAGMENT, .build = pack_buffer,
            .mode = FORMAT_BYTES,
            .description = "RGBA8 texels, read through a pack buffer and a fence.", .shown = true),
    VARIANT(.name = "mapped", .backends = ON_VULKAN, .build = buffers, .mode = TRANSFER_MAPPED,
            .description = "Buffers in memory that the host maps, and the device works in.",
            .shown = true),
    VARIANT(.name = "staged", .backends = ON_VULKAN, .build = buffers, .mode = TRANSFER_STAGED,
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
    .generate = values_generate_any,
    .reference = reference,
    .variants = variants,
    .cover = cover,
};
