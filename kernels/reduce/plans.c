#include "kernels/common/blend/blending.h"
#include "kernels/common/cpu/cpu.h"
#include "kernels/common/fold/fold.h"
#include "kernels/common/workgroup/tiles.h"
#include "kernels/reduce/reduce.h"

enum {
    FLOATS_A_PIXEL = 64, // five levels of these stay within the rounding that the check allows
};

typedef ArrayId (*FoldPass)(const Build *build, Fold fold);

static Fold start(const Build *build, unsigned group)
{
    const Problem *problem = build->problem;
    fold_define(build, problem->op, problem->type);
    return (Fold){input_array(build, "values", 0, problem->n, group), problem->n,
                  .extreme = problem->op != REDUCE_SUM, .first = true};
}

static Fold after_pass(Fold fold, ArrayId folded)
{
    return (Fold){folded, div_up(fold.count, fold.block), fold.block, fold.extreme};
}

static void fold_to_one(const Build *build, Fold fold, size_t block, FoldPass pass)
{
    fold.block = block;
    do {
        fold.last = fold.count <= block;
        fold = after_pass(fold, pass(build, fold));
    } while (fold.count > 1);
    plan_output(build->plan, fold.values, 1);
}

static ArrayId pyramid_pass(const Build *build, Fold fold)
{
    Step step = {STEP_GATHER,
                 scratch_array(build, "level", div_up(fold.count, 4), 1),
                 {{"values", fold.values, 4}},
                 .shader = "reduce/fragment_feedback_pyramid.glsl",
                 .constants = {{"count", (uint32_t)fold.count}}};
    fold_add_ends(build, &step, fold);
    plan_add(build->plan, &step);
    return step.target;
}

static void gather_textbook(const Build *build)
{
    fold_to_one(build, start(build, 1), 4, pyramid_pass);
}

static ArrayId blocks_pass(const Build *build, Fold fold)
{
    return fold_gles(build, fold, 1);
}

static void gather_blocks(const Build *build)
{
    fold_to_one(build, start(build, 4), build_knob(build, "block"), blocks_pass);
}

static void blend_floats(const Build *build, Fold fold)
{
    if (!build->caps->blends_float32) {
        plan_note_path(build->plan, "collision-free points, as no format blends f32 sums");
        fold_to_one(build, fold, 4, pyramid_pass);
        return;
    }
    fold.block = FLOATS_A_PIXEL;
    do {
        ArrayId pixels =
            plan_array(build->plan, (PlanArray){"pixels", .words = div_up(fold.count, fold.block),
                                                1, blend_format(build)});
        plan_add(build->plan, &(Step){STEP_CLEAR, pixels});
        plan_add(build->plan, &(Step){STEP_SCATTER,
                                      pixels,
                                      {{"values", fold.values, 1}},
                                      fold.count,
                                      BLEND_ADD,
                                      "reduce/scatter_blend_floats.glsl",
                                      {{"FAN_IN", FLOATS_A_PIXEL}}});
        fold = after_pass(fold, pixels);
    } while (fold.count > 1);
    // Only a target of words is sure to be readable.
    fold_to_one(build, fold, 4, pyramid_pass);
}

static void blend_integers(const Build *build, Fold fold)
{
    BlendedSum sum = {
        .points = {.bindings = {{"values", fold.values}},
                   .shader = "reduce/scatter_blend_limbs.glsl"},
        .count = fold.count,
        .cells = 1,
        .values = 1,
        .max_value = UINT32_MAX,
    };
    plan_output(build->plan, blend_sum(build, sum), 1);
}

static void blend_extreme(const Build *build, Fold fold)
{
    ArrayFormat format = blend_format(build);
    unsigned bits = format == FORMAT_FLOAT32 ? 16 : 8;
    limbs_define(build, 1, 1, bits);
    ArrayId limb = plan_array(build->plan, (PlanArray){"limb", .words = 1, 1, format});
    PingPong found = {{"found", .words = 1, 1}};
    ArrayId so_far = ping_pong_next(build, &found);
    plan_add(build->plan, &(Step){STEP_CLEAR, so_far});

    for (unsigned known = 0; known < 32; known += bits) {
        Step points = {STEP_SCATTER,
                       limb,
                       {{"values", fold.values, 1}, {"found", so_far}},
                       fold.count,
                       BLEND_MAX,
                       "reduce/scatter_blend_extreme.glsl",
                       .constants = {{"shift", 32 - known - bits}}};
        Step keep = {STEP_GATHER,
                     ping_pong_next(build, &found),
                     {{"values", limb}, {"found", so_far}},
                     .shader = "reduce/scatter_keep_limb.glsl",
                     .constants = {points.constants[0]}};
        fold_add_ends(build, &points, fold);
        fold_add_ends(build, &keep, (Fold){.extreme = true, .last = known + bits == 32});
        plan_add(build->plan, &(Step){STEP_CLEAR, limb});
        plan_add(build->plan, &points);
        plan_add(build->plan, &keep);
        so_far = keep.target;
    }
    plan_output(build->plan, so_far, 1);
}

static void blend(const Build *build, Fold fold)
{
    if (build->problem->op != REDUCE_SUM)
        blend_extreme(build, fold);
    else if (build->problem->type == TYPE_F32)
        blend_floats(build, fold);
    else
        blend_integers(build, fold);
}

static void scatter_textbook(const Build *build)
{
    blend(build, start(build, 1));
}

static void scatter_blocks(const Build *build)
{
    Fold fold = start(build, 4);
    fold.block = build_knob(build, "block");
    do
        fold = after_pass(fold, fold_gles(build, fold, build_knob(build, "results")));
    while (fold.count > FLOATS_A_PIXEL);
    blend(build, fold);
}

static ArrayId tree_pass(const Build *build, Fold fold)
{
    return fold_tiles(build, fold, (Step){.shader = "reduce/compute_tree.comp"}, fold.block);
}

static void vulkan_textbook(const Build *build)
{
    fold_to_one(build, start(build, 0), textbook_lanes(build), tree_pass);
}

static void vulkan_serial(const Build *build)
{
    fold_to_one(build, start(build, 0), build_knob(build, "run"), fold_serial);
}

static void vulkan_wide(const Build *build)
{
    fold_to_one(build, start(build, 0), wide_tile(build), fold_wide);
}

static void cpu(const Build *build)
{
    reduce_plan_cpu(build->plan, build->problem, build->caps);
}

const Variant reduce_variants[] = {
    {"textbook", ON_GATHER, gather_textbook,
     "A pyramid: each pass folds four values into one, until one is left."},
    {"deep",
     ON_GATHER,
     gather_blocks,
     "Each invocation folds a long block, loaded four values at a time, so few passes are needed.",
     {{"block", {64, 32, 128}}}},
    {"shallow",
     ON_GATHER,
     gather_blocks,
     "Each invocation folds a few vectors, which keeps a GPU's many lanes busy.",
     {{"block", {16, 8, 32}}}},
    {"textbook", ON_SCATTER, scatter_textbook,
     "One point for each value, blended into few pixels. Integer sums travel as limbs in exact "
     "batches; min and max go limb by limb, highest first."},
    {"deep",
     ON_SCATTER,
     scatter_blocks,
     "Each vertex folds long blocks first, so only a few points are left to blend.",
     {{"block", {256, 128, 64}}, {"results", {1, 4}}}},
    {"shallow",
     ON_SCATTER,
     scatter_blocks,
     "Each vertex folds one short block of attributes, level by level, and the last few blend.",
     {{"block", {32, 16}}, {"results", {1}}}},
    {"textbook", ON_COMPUTE, vulkan_textbook,
     "Each workgroup folds its values by a tree in shared memory, level by level."},
    {"serial",
     ON_COMPUTE,
     vulkan_serial,
     "Each invocation streams a long run of texel-buffer vectors, with no barriers.",
     {{"run", {2080, 544, 4128}}}},
    {"wide",
     ON_COMPUTE,
     vulkan_wide,
     "Coalesced vector loads into registers, then subgroup reductions.",
     {{"lanes", {256, 128, 512}}, {"quads", {8, 4, 16}}}},
    {"tuned", ON_CPU, cpu, "Several vector accumulators on each core."},
    {0},
};

const char *reduce_pick(G_GNUC_UNUSED const Problem *problem, const Caps *caps)
{
    if (runs_compute(caps))
        return pick_tiled(caps);
    return caps->software ? "deep" : "shallow";
}
