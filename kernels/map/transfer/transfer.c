// map transfer: a copy of floats, whose variants differ in how the data gets there and back.
#include "kernels/common/boundaries.h"
#include "kernels/common/gather/gather.h"
#include "kernels/common/values.h"

static Shapes shapes(const Problem *problem)
{
    return (Shapes){1, 1, TYPE_F32, 0, problem->n};
}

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
    ArrayId x = plan_array(build->plan, (PlanArray){"x", ARRAY_INPUT, n, group, format});
    ArrayId result =
        plan_array(build->plan, (PlanArray){"result", ARRAY_SCRATCH, n, group, format});
    plan_add(build->plan,
             &(Step){STEP_GATHER,
                     result,
                     {{"x", x, group}},
                     .shader = group == 1 ? "map/gles_one_each.glsl" : "map/gles_quads.glsl",
                     .defines = {{"AXPY", false}, {"REAL", false}, {"QUADS", 1}}});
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
    build_part(build, &map_copy_op, "tuned", (Problem){MAP_COPY, TYPE_F32, build->problem->n}, 0);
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
    const Problem problem = {0, TYPE_F32};
    coverage_sizes(coverage, (Covered){problem}, SIZES(1, 5, 4099));
    coverage_sizes(coverage, (Covered){problem, DIST_EDGES, .variants = "/(?!float)"},
                   SIZES(12289));
    coverage_sizes(coverage, (Covered){problem, .caps = CAPS_TINY}, SIZES(16385));
    coverage_sizes(coverage, (Covered){problem, .level = LEVEL_FULL}, SIZES(PAST_FLOAT_INTEGERS));
}

enum { ON_FRAGMENT = 1 << BACKEND_FRAGMENT };

const Op map_transfer_op = {
    .workload = "map",
    .name = "transfer",
    .types = 1 << TYPE_F32,
    .default_type = TYPE_F32,
    .on_request = true,
    .shapes = shapes,
    .generate = generate,
    .reference = reference,
    .variants =
        (const Variant[]){
            {"float", ON_FRAGMENT, floats, "RGBA32F textures, read by glReadPixels.",
             .shown = true},
            {"integer", ON_FRAGMENT, integers, "RGBA32UI textures, read by glReadPixels.",
             .shown = true},
            {"rgba8", ON_FRAGMENT, bytes,
             "A float's four bytes in each RGBA8 texel, read by glReadPixels.", .shown = true},
            {"float-pbo", ON_FRAGMENT, floats_buffered,
             "RGBA32F textures, read through a pack buffer and a fence.", .shown = true},
            {"integer-pbo", ON_FRAGMENT, integers_buffered,
             "RGBA32UI textures, read through a pack buffer and a fence.", .shown = true},
            {"rgba8-pbo", ON_FRAGMENT, bytes_buffered,
             "RGBA8 texels, read through a pack buffer and a fence.", .shown = true},
            {"mapped", 1 << BACKEND_VULKAN, mapped,
             "Buffers in memory that the host maps, and the device works in.", .shown = true},
            {"staged", 1 << BACKEND_VULKAN, staged,
             "Device-local buffers, filled and read through staging buffers.", .shown = true},
            {0}},
    .cover = cover,
};
