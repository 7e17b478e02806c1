// What `tuned` plans for GPUs, which no software driver would show.
#include "tests/kernels/made_up_devices.h"

enum { DESKTOP_GPU = 1, SMALL_GPU = 2 };

static Plan *plan_tuned(const char *options, size_t device)
{
    g_autoptr(GArray) cases = run_cases(options);
    const Case *c = case_at(cases, 0);
    Caps caps = caps_for(c, device);
    Choice choice = choice_default(c->op, "tuned", &c->problem, &caps);
    return choice_plan(&choice, &c->problem, &caps);
}

Test(hardware_plans, a_long_splat_takes_few_passes_without_float_blending)
{
    Plan *plan = plan_tuned("--workload splat --backend scatter --size 2^24", SMALL_GPU);
    cr_expect_lt(plan->steps->len, 50);
    cr_expect_gt(plan->steps->len, 0);
    plan_free(plan);
}

Test(hardware_plans, a_short_histogram_has_hundreds_of_workgroups)
{
    Plan *plan = plan_tuned("--workload histogram --backend vulkan --size 2^20", DESKTOP_GPU);
    cr_expect_geq(plan_step_at(plan, plan->steps->len - 1)->extent, 256);
    plan_free(plan);
}
