// Probes of blending, 8-bit targets and the clipping of points.
#include "kernels/common/values.h"
#include "kernels/probes/probes.h"

enum { BLENDED_POINTS = 8192, PACKED_VALUES = 2400, CLIP_PIXELS = 4 };

// Draws into a cleared target, then copies that to words, which are sure to be readable.
static void draw(Plan *plan, Step points, PlanArray target)
{
    plan_define(plan, "FULL_SCALE", target.format == FORMAT_UNORM8 ? 255 : 1);
    plan_define(plan, "VALUES", 1);
    plan_define(plan, "LIMBS", target.group);
    plan_define(plan, "LIMB_BITS", 8);
    points.kind = STEP_SCATTER;
    points.target = plan_array(plan, target);
    PLAN_ADD(plan, .kind = STEP_CLEAR, .target = points.target);
    plan_add(plan, &points);

    size_t count = target.words / target.group;
    ArrayId readable = PLAN_ARRAY(plan, .name = "words", .words = count, .group = 1);
    PLAN_ADD(plan, .kind = STEP_GATHER, .target = readable, .bindings = {{"values", points.target}},
             .shader = "scan/scatter_join_limbs.glsl");
    plan_output(plan, readable, count);
}

// The first point carries a head start, which saves drawing sixteen million.
static void blend_ones(Plan *plan, ArrayFormat format, uint32_t head_start)
{
    draw(plan,
         (Step){.extent = BLENDED_POINTS,
                .blend = BLEND_ADD,
                .shader = "probes/blend_ones.glsl",
                .constants = {{"head_start", head_start}}},
         (PlanArray){.name = "count", .words = 1, .group = 1, .format = format});
}

static void blend_float32(Plan *plan, const Caps *caps)
{
    if (!caps->blends_float32)
        plan_lacks(plan, "it does not blend");
    blend_ones(plan, FORMAT_FLOAT32, (1 << 24) - BLENDED_POINTS / 2);
}

static void blend_float16(Plan *plan, const Caps *caps)
{
    if (!caps->blends_float16)
        plan_lacks(plan, "it does not blend");
    blend_ones(plan, FORMAT_FLOAT16, 1);
}

static void blend_unorm8(Plan *plan, G_GNUC_UNUSED const Caps *caps)
{
    blend_ones(plan, FORMAT_UNORM8, 1);
}

static char *stall(const uint32_t *output, G_GNUC_UNUSED const Caps *caps)
{
    if (*output == BLENDED_POINTS)
        return g_strdup_printf("not within %d points", BLENDED_POINTS);
    return g_strdup_printf("%u", *output);
}

static void pack(Plan *plan, bool by_bits)
{
    uint32_t *values = g_new(uint32_t, PACKED_VALUES);
    for (size_t i = 0; i < PACKED_VALUES; i++)
        values[i] = values_awkward_word(i);
    ArrayId table = PLAN_ARRAY(plan, .name = "values", .role = ARRAY_TABLE, .words = PACKED_VALUES,
                               .table = values);
    draw(plan,
         (Step){.bindings = {{"values", table}},
                .extent = PACKED_VALUES,
                .shader = "probes/pack_rgba8.glsl",
                .defines = {{"BY_BITS", by_bits}}},
         (PlanArray){.name = "packed",
                     .words = 4 * (size_t)PACKED_VALUES,
                     .group = 4,
                     .format = FORMAT_UNORM8});
}

static void pack_by_arithmetic(Plan *plan, G_GNUC_UNUSED const Caps *caps)
{
    pack(plan, false);
}

static void pack_by_bits(Plan *plan, G_GNUC_UNUSED const Caps *caps)
{
    pack(plan, true);
}

static char *packed(const uint32_t *output, G_GNUC_UNUSED const Caps *caps)
{
    GString *examples = g_string_new(NULL);
    unsigned changed = 0;
    for (size_t i = 0; i < PACKED_VALUES; i++)
        if (output[i] != values_awkward_word(i) && changed++ < 3)
            g_string_append_printf(examples, "; 0x%08X became 0x%08X", values_awkward_word(i),
                                   output[i]);
    g_autofree char *text = g_string_free(examples, false);
    return g_strdup_printf("%u of %d awkward values changed%s", changed, PACKED_VALUES, text);
}

static void clip_point(Plan *plan, G_GNUC_UNUSED const Caps *caps)
{
    draw(plan,
         (Step){.extent = 2, .shader = "probes/clip_point.glsl", .defines = {{"MOVES_POINTS", 1}}},
         (PlanArray){.name = "pixels", .words = CLIP_PIXELS, .group = 1, .format = FORMAT_UNORM8});
}

static char *clipped(const uint32_t *output, G_GNUC_UNUSED const Caps *caps)
{
    if (!output[CLIP_PIXELS - 1])
        return g_strdup("not known: points are never wider than one pixel");
    return g_strdup(output[0] ? "the part inside is drawn" : "the whole point is dropped");
}

const Probe raster_probes[] = {
    PROBE(.name = "blend-float32", .backends = ON_SCATTER,
          .question = "At what count does adding 1 to a 32-bit float target stall?",
          .build = blend_float32, .answer = stall),
    PROBE(.name = "blend-float16", .backends = ON_SCATTER,
          .question = "At what count does adding 1 to a half-float target stall?",
          .build = blend_float16, .answer = stall),
    PROBE(.name = "blend-rgba8", .backends = ON_SCATTER,
          .question = "At what count does adding 1/255 to an 8-bit target stall?",
          .build = blend_unorm8, .answer = stall),
    PROBE(.name = "pack-arithmetic", .backends = ON_SCATTER,
          .question = "Do floats survive packing into RGBA8 by log2 and exp2?",
          .build = pack_by_arithmetic, .answer = packed),
    PROBE(.name = "pack-bits", .backends = ON_SCATTER,
          .question = "Do floats survive packing into RGBA8 by a bit cast?", .build = pack_by_bits,
          .answer = packed),
    PROBE(.name = "point-clipping", .backends = ON_SCATTER,
          .question = "What is drawn of a wide point whose centre is just outside?",
          .build = clip_point, .answer = clipped),
    {0},
};
