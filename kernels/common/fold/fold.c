#include "kernels/common/fold/fold.h"

#include "kernels/common/workgroup/tiles.h"

enum { UNROLLED_QUADS = 16, SERIAL_STRIDE = 8 };

void fold_define(const Build *build, unsigned op, ElementType type)
{
    plan_define(build->plan, "EXTREME", op != REDUCE_SUM);
    plan_define(build->plan, "TYPE", op == REDUCE_SUM && type == TYPE_F32 ? TYPE_F32 : TYPE_U32);
}

Fold fold_above(Fold fold, ArrayId folded)
{
    fold.values = folded;
    fold.count = div_up(fold.count, fold.block);
    fold.first = false;
    return fold;
}

void fold_add_ends(const Build *build, Step *step, Fold fold)
{
    const Problem *problem = build->problem;
    if (!fold.extreme)
        return;
    uint32_t flip = problem->op == REDUCE_MIN ? UINT32_MAX : 0;
    flip ^= problem->type == TYPE_I32 ? 0x80000000 : 0;
    bool real = problem->type == TYPE_F32;
    add_symbol(step->defines, "TYPE", fold.first && real ? TYPE_F32 : TYPE_U32);
    add_symbol(step->constants, "flip", fold.first ? flip : 0);
    add_symbol(step->constants, "unflip", fold.last ? flip : 0);
    add_symbol(step->constants, "to_float", fold.last && real);
}

ArrayId fold_gles(const Build *build, Fold fold)
{
    uint32_t quads = (uint32_t)MIN(fold.block / 4, UNROLLED_QUADS);
    Step step = {
        .kind = STEP_GATHER,
        .target = in_order_array(build, "folded", div_up(fold.count, fold.block), fold.results),
        .bindings = {{"values", fold.values, .stream = (unsigned)fold.block * fold.results}},
        .shader = "common/fold/gles_fold_blocks.glsl",
        .defines = {{"RESULTS", fold.results},
                    {"ROUNDS", (uint32_t)(fold.block / 4 / quads)},
                    {"QUADS", quads},
                    {"SKIP_TAIL_MASK", fold.skip_tail_mask}},
        .constants = {{"count", (uint32_t)fold.count}},
    };
    fold_add_ends(build, &step, fold);
    return plan_add(build->plan, &step);
}

ArrayId fold_tiles(const Build *build, Fold fold, Step step, size_t tile)
{
    ArrayId folded = scratch_array(build, "folded", div_up(fold.count, fold.block), 0);
    step.bindings[0] = (Binding){"values", fold.values, .stream = 1, .view = step.bindings[0].view};
    step.bindings[1] = (Binding){"folded", folded};
    fold_add_ends(build, &step, fold);
    add_tiles(build, step, fold.count, tile);
    return folded;
}

ArrayId fold_serial(const Build *build, Fold fold)
{
    Step step = {.bindings = {{.view = VIEW_QUADS}},
                 .shader = "common/fold/compute_fold_serial.comp",
                 .defines = {{"RUN", (uint32_t)fold.block / 4}, {"STRIDE", SERIAL_STRIDE}}};
    return fold_tiles(build, fold, step, serial_lanes(build) * fold.block);
}

ArrayId fold_wide(const Build *build, Fold fold)
{
    return fold_tiles(build, fold, (Step){.shader = "common/fold/compute_fold_wide.comp"},
                      fold.block);
}
