#include "kernels/common/fold.h"

#include "kernels/common/tiles.h"

enum { UNROLLED_QUADS = 8 };

void fold_define(const Build *build, unsigned op, ElementType type)
{
    plan_define(build->plan, "FOLD", op);
    // Signed and unsigned sums are the same bits.
    plan_define(build->plan, "TYPE", op == REDUCE_SUM && type == TYPE_I32 ? TYPE_U32 : type);
    plan_define(build->plan, "LIFT", 0);
    plan_define(build->plan, "LOWER", 0);
}

static void add_ends(Step *step, Fold fold)
{
    add_symbol(step->defines, "LIFT", fold.lift);
    add_symbol(step->defines, "LOWER", fold.lower);
}

ArrayId fold_gles(const Build *build, Fold fold, unsigned results)
{
    uint32_t quads = (uint32_t)MIN(fold.block / 4, UNROLLED_QUADS);
    Step step = {
        STEP_GATHER,
        scratch_array(build, "folded", div_up(fold.count, fold.block), results),
        {{"values", fold.values, (unsigned)fold.block * results}},
        .shader = "common/gles_fold_blocks.glsl",
        .defines = {{"RESULTS", results},
                    {"ROUNDS", (uint32_t)(fold.block / 4 / quads)},
                    {"QUADS", quads},
                    {"RAGGED", fold.ragged}},
        .constants = {{"count", (uint32_t)fold.count}},
    };
    add_ends(&step, fold);
    plan_add(build->plan, &step);
    return step.target;
}

ArrayId fold_tiles(const Build *build, Fold fold, Step step, size_t tile)
{
    ArrayId folded = scratch_array(build, "folded", div_up(fold.count, fold.block), 0);
    step.bindings[0] = (Binding){"values", fold.values, 1, step.bindings[0].view};
    step.bindings[1] = (Binding){"folded", folded};
    add_ends(&step, fold);
    add_tiles(build, step, fold.count, tile);
    return folded;
}

ArrayId fold_serial(const Build *build, Fold fold)
{
    Step step = {.bindings = {{.view = VIEW_QUADS}},
                 .shader = "common/vulkan_fold_serial.comp",
                 .defines = {{"RUN", (uint32_t)fold.block / 4}, {"STRIDE", UNROLLED_QUADS}}};
    return fold_tiles(build, fold, step, serial_lanes(build) * fold.block);
}

ArrayId fold_wide(const Build *build, Fold fold)
{
    return fold_tiles(build, fold, (Step){.shader = "common/vulkan_fold_wide.comp"}, fold.block);
}
