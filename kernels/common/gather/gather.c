#include "kernels/common/gather/gather.h"

#include "kernels/common/workgroup/tiles.h"

ArrayId add_gather(const Build *build, Step step)
{
    ArrayId target = step.target;
    add_symbol(step.defines, "COMPUTE", runs_compute(build->caps));
    if (!runs_compute(build->caps)) {
        step.kind = STEP_GATHER;
        return plan_add(build->plan, &step);
    }

    static const char *const lasts[] = {"values_last", "other_last", "third_last"};
    size_t reads = step.bindings[2].array ? 3 : step.bindings[1].array ? 2 : 1;
    for (size_t i = 0; i < reads; i++) {
        step.bindings[i].stream = 0;
        add_symbol(step.constants, lasts[i], array_words(build, step.bindings[i].array) - 1);
    }
    step.bindings[reads] = (Binding){"result", target};
    step.target = 0;
    const PlanArray *written = plan_array_at(build->plan, target);
    add_symbol(step.defines, "READS", reads);
    add_symbol(step.defines, "GROUP", written->group);
    add_tiles(build, step, written->words / written->group, textbook_lanes(build));
    return target;
}

void end_frame(const Build *build, ArrayId state)
{
    if (build->problem->submit == SUBMIT_EACH)
        PLAN_ADD(build->plan, .kind = STEP_SUBMIT);
    if (build->problem->submit == SUBMIT_READBACK)
        PLAN_ADD(build->plan, .kind = STEP_READBACK, .target = state);
}
