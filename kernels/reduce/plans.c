#include "kernels/common/blend/blending.h"
#include "kernels/common/fold/fold.h"
#include "kernels/common/workgroup/tiles.h"
#include "kernels/reduce/reduce.h"

// Five levels of these stay within the rounding that the check allows.
enum { FLOATS_PER_PIXEL = 64 };

static Fold start(const Build *build, unsigned group)
{
    const Problem *problem = build->problem;
    fold_define(build, problem->op, problem->type);
    return (Fold){.values = input_array(build, "values", 0, problem->n, group),
                  .count = problem->n,
                  .results = 1,
                  .extreme = problem->op != REDUCE_SUM,
                  .first = true};
}

static void fold_to_one(const Build *build, Fold fold, size_t block, FoldPass pass)
{
    fold.block = block;
    do {
        fold.last = fold.count <= block;
        fold = fold_above(fold, pass(build, fold));
    } while (fold.count > 1);
    plan_output(build->plan, fold.values, 1);
}

static ArrayId pyramid_pass(const Build *build, Fold fold)
{
    Step step = {.kind = STEP_GATHER,
                 .target = scratch_array(build, "level", div_up(fold.count, 4), 1),
                 .bindings = {{"values", fold.values, .stream = 4}},
                 .shader = "reduce/fragment_feedback_pyramid.glsl",
                 .constants = {{"count", (uint32_t)fold.count}}};
    fold_add_ends(build, &step, fold);
    return plan_add(build->plan, &step);
}

static void gather_textbook(const Build *build)
{
    fold_to_one(build, start(build, 1), 4, pyramid_pass);
}

static void gather_interleaved(const Build *build)
{
    enum { LANES = 8, ROUND_QUADS = 16 }; // llvmpipe runs eight invocations at once
    Fold fold = start(build, 4);
    fold.block = build_knob(build, "block");
    while (!fold.last) {
        fold.last = fold.count <= fold.block;
        uint32_t lanes = fold.last ? 1 : LANES;
        size_t words = round_up(div_up(fold.count, fold.block), lanes);
        Step step = {.kind = STEP_GATHER,
                     .target = in_order_array(build, "folded", words, 1),
                     .bindings = {{"values", fold.values}},
                     .shader = "reduce/fragment_feedback_fold_interleaved.glsl",
                     .defines = {{"BLOCK", (uint32_t)fold.block}, {"QUADS", ROUND_QUADS}},
                     .constants = {{"count", (uint32_t)fold.count}, {"lanes", lanes}}};
        fold_add_ends(build, &step, fold);
        fold = fold_above(fold, plan_add(build->plan, &step));
        fold.count = words;
    }
    plan_output(build->plan, fold.values, 1);
}

static void gather_blocks(const Build *build)
{
    fold_to_one(build, start(build, 4), build_knob(build, "block"), fold_gles);
}

static void blend_floats(const Build *build, Fold fold)
{
    if (!build->caps->blends_float32) {
        plan_note_path(build->plan, "collision-free points, as no format blends f32 sums");
        fold_to_one(build, fold, 4, pyramid_pass);
        return;
    }
    fold.block = FLOATS_PER_PIXEL;
    do {
        ArrayId pixels =
            PLAN_ARRAY(build->plan, .name = "pixels", .words = div_up(fold.count, fold.block),
                       .group = 1, .format = blend_format(build));
        add_clear(build, pixels);
        PLAN_ADD(build->plan, .kind = STEP_SCATTER, .target = pixels,
                 .bindings = {{"values", fold.values, .stream = 1}}, .extent = fold.count,
                 .blend = BLEND_ADD, .shader = "reduce/scatter_blend_floats.glsl",
                 .defines = {{"FAN_IN", FLOATS_PER_PIXEL}});
        fold = fold_above(fold, pixels);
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
    ArrayId limb =
        PLAN_ARRAY(build->plan, .name = "limb", .words = 1, .group = 1, .format = format);
    PingPong found = {.shape = {.name = "found", .words = 1, .group = 1}};
    ArrayId so_far = add_clear(build, ping_pong_next(build, &found));

    for (unsigned known = 0; known < 32; known += bits) {
        Step points = {.kind = STEP_SCATTER,
                       .target = limb,
                       .bindings = {{"values", fold.values, .stream = 1}, {"found", so_far}},
                       .extent = fold.count,
                       .blend = BLEND_MAX,
                       .shader = "reduce/scatter_blend_extreme.glsl",
                       .constants = {{"shift", 32 - known - bits}}};
        Step keep = {.kind = STEP_GATHER,
                     .target = ping_pong_next(build, &found),
                     .bindings = {{"values", limb}, {"found", so_far}},
                     .shader = "reduce/scatter_keep_limb.glsl",
                     .constants = {points.constants[0]}};
        fold_add_ends(build, &points, fold);
        fold_add_ends(build, &keep, (Fold){.extreme = true, .last = known + bits == 32});
        add_clear(build, limb);
        plan_add(build->plan, &points);
        so_far = plan_add(build->plan, &keep);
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
    fold.results = build_knob(build, "results");
    do
        fold = fold_above(fold, fold_gles(build, fold));
    while (fold.count > FLOATS_PER_PIXEL);
    blend(build, fold);
}

static ArrayId tree_pass(const Build *build, Fold fold)
{
    return fold_tiles(build, fold, (Step){.shader = "reduce/compute_tree.comp"}, fold.block);
}

static void compute_textbook(const Build *build)
{
    fold_to_one(build, start(build, 0), textbook_lanes(build), tree_pass);
}

static void compute_serial(const Build *build)
{
    fold_to_one(build, start(build, 0), build_knob(build, "run"), fold_serial);
}

static void compute_wide(const Build *build)
{
    fold_to_one(build, start(build, 0), wide_tile(build), fold_wide);
}

const Variant reduce_variants[] = {
    VARIANT(.name = "textbook", .backends = ON_GATHER, .build = gather_textbook,
            .description = "A pyramid: each pass folds four values into one, until one is left."),
    VARIANT(.name = "deep", .backends = ON_GATHER, .suits = SUITS_SOFTWARE,
            .build = gather_interleaved,
            .description = "Each invocation folds a long block, so few passes are needed. "
                           "Neighbours take vectors in turn, and so read memory in order.",
            .knobs = {{"block", {1024, 256, 4096, 128, 64, 32}}}),
    VARIANT(.name = "shallow", .backends = ON_GATHER, .suits = SUITS_HARDWARE,
            .build = gather_blocks,
            .description =
                "Each invocation folds a few vectors, which keeps a GPU's many lanes busy.",
            .knobs = {{"block", {16, 8, 32}}}),
    VARIANT(.name = "textbook", .backends = ON_SCATTER, .build = scatter_textbook,
            .description =
                "One point for each value, blended into few pixels. Integer sums travel as limbs "
                "in exact batches; min and max go limb by limb, highest first."),
    VARIANT(.name = "deep", .backends = ON_SCATTER, .suits = SUITS_SOFTWARE,
            .build = scatter_blocks,
            .description =
                "Each vertex folds long blocks first, so only a few points are left to blend.",
            .knobs = {{"block", {256, 128, 64}}, {"results", {1, 4}}}),
    VARIANT(.name = "shallow", .backends = ON_SCATTER, .suits = SUITS_HARDWARE,
            .build = scatter_blocks,
            .description = "Each vertex folds one short block of attributes, level by level, and "
                           "the last few blend.",
            .knobs = {{"block", {32, 16}}, {"results", {1}}}),
    VARIANT(.name = "textbook", .backends = ON_COMPUTE, .build = compute_textbook,
            .description =
                "Each workgroup folds its values by a tree in shared memory, level by level."),
    VARIANT(.name = "serial", .backends = ON_COMPUTE, .suits = SUITS_SOFTWARE,
            .build = compute_serial,
            .description = "Each invocation streams a long run of vectors, with no barriers.",
            .knobs = {{"run", {2080, 544, 4128}}}),
    VARIANT(.name = "wide", .backends = ON_COMPUTE, .suits = SUITS_HARDWARE, .build = compute_wide,
            .description = "Coalesced vector loads into registers, then subgroup reductions.",
            .knobs = {{"lanes", {256, 128, 512}}, {"quads", {8, 4, 16}}}),
    VARIANT(.name = "tuned", .backends = ON_CPU, .build = reduce_plan_cpu,
            .description = "Several vector accumulators on each core."),
    {0},
};
