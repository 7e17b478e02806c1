// What `tuned` stands for, by the measured costs and without them.
#include "kernels/costs.h"
#include "tests/kernels/made_up_devices.h"

#include <math.h>

enum { SOFTWARE, DESKTOP_GPU, SMALL_GPU };

#define SPREAD                                                                                     \
    "--backend fragment,feedback,scatter,vulkan --size 3,3001,300001 --bins 3,300,60000 "          \
    "--grid 3x5,1280x720 --variant tuned"

static const char *pick(const char *options, size_t device)
{
    g_autoptr(GArray) cases = run_cases(options);
    const Case *c = case_at(cases, 0);
    Caps caps = caps_for(c, device);
    return tuned_variant(c->op, &c->problem, &caps)->name;
}

static double predicted_ns(const Case *c, const Variant *variant, const Caps *caps)
{
    Choice choice = choice_of(variant);
    g_autoptr(Plan) plan = choice_plan(&choice, &c->problem, caps);
    return plan->lacks ? INFINITY : plan_predicted_ns(plan, caps);
}

Test(costs, every_plan_has_a_predicted_time_and_tuned_has_the_least)
{
    g_autoptr(GArray) cases = check_cases(SPREAD, LEVEL_DEFAULT);
    for (unsigned i = 0; i < cases->len; i++) {
        const Case *c = case_at(cases, i);
        Caps caps = caps_for(c, SOFTWARE);
        if (c->op->has_users_shaders)
            continue;
        g_autofree char *id = case_id(c);
        double tuned_ns = predicted_ns(c, tuned_variant(c->op, &c->problem, &caps), &caps);
        for (const Variant *variant = c->op->variants; variant->name; variant++) {
            double ns =
                variant_competes(variant, c->backend) ? predicted_ns(c, variant, &caps) : INFINITY;
            cr_expect(!isnan(ns), "%s: a shader of %s has no costs; run measurements/costs/fit.py",
                      id, variant->name);
            cr_expect(!(ns < tuned_ns), "%s: %s", id, variant->name);
        }
    }
}

Test(costs, a_plan_can_be_cut_short_at_any_step)
{
    g_autoptr(GArray) cases = run_cases(EVERY_BACKEND " --op particles --steps 3 --size 1001");
    for (unsigned i = 0; i < cases->len; i++) {
        const Case *c = case_at(cases, i);
        Caps caps = caps_for(c, SOFTWARE);
        Choice choice = choice_default(c->op, c->variant, &c->problem, &caps);
        g_autoptr(Plan) whole = choice_plan(&choice, &c->problem, &caps);
        for (size_t steps = 1; steps <= whole->steps->len; steps++) {
            g_autoptr(Plan) plan = plan_new();
            plan->max_steps = steps;
            choice_build(&choice, (Build){.plan = plan, .problem = &c->problem, .caps = &caps});
            cr_expect_eq(plan->steps->len, steps);
        }
    }
}

Test(costs, software_takes_the_plain_algorithm_only_where_the_input_is_short)
{
    cr_expect_str_eq(pick("--op nearest --backend vulkan --grid 1280x720 --size 3001", SOFTWARE),
                     "textbook");
    cr_expect_str_eq(pick("--op bilinear --backend vulkan --grid 16x16 --size 2^22", SOFTWARE),
                     "serial");
    // The textbook plan of this would have 262,144 passes.
    cr_expect_str_neq(pick("--op bilinear --backend fragment --grid 999x999 --size 2^28", SOFTWARE),
                      "textbook");
}

// The costs are fitted on shorter inputs than these.
Test(costs, a_long_input_gets_an_algorithm_that_suits_software)
{
    g_autoptr(GArray) cases =
        check_cases(MAIN_BACKENDS " --size 2^24,2^28 --variant tuned", LEVEL_DEFAULT);
    for (unsigned i = 0; i < cases->len; i++) {
        const Case *c = case_at(cases, i);
        Caps caps = caps_for(c, SOFTWARE);
        g_autofree char *id = case_id(c);
        const Variant *tuned = choice_default(c->op, "tuned", &c->problem, &caps).variant;
        cr_expect(c->backend == BACKEND_CPU || tuned->suits & SUITS_SOFTWARE, "%s: %s", id,
                  tuned->name);
    }
}

Test(costs, a_long_splat_sorts_on_software_without_float_blending)
{
    cr_expect_str_eq(pick("--op bilinear --backend scatter --caps half --size 2^22", SOFTWARE),
                     "tiled");
}

Test(costs, hardware_takes_the_algorithm_written_for_it_that_touches_the_fewest_words)
{
    cr_expect_str_eq(pick("--op count --backend fragment --bins 256 --size 2^20", DESKTOP_GPU),
                     "shallow");
    cr_expect_str_eq(pick("--op count --backend fragment --bins 50000 --size 2^20", DESKTOP_GPU),
                     "sorted");
    cr_expect_str_eq(pick("--op count --backend scatter --size 2^20", DESKTOP_GPU), "replicated");
    cr_expect_str_eq(pick("--op inclusive --backend vulkan --size 2^20", DESKTOP_GPU), "lookback");
    cr_expect_str_eq(pick("--op sum --backend vulkan --size 3", SMALL_GPU), "wide");
}

Test(costs, tuned_is_never_one_that_the_device_cannot_run)
{
    g_autoptr(GArray) scans = run_cases("--op inclusive --type f32 --backend vulkan --size 2^20");
    Caps caps = caps_for(case_at(scans, 0), DESKTOP_GPU);
    caps.lacks_precise = true;
    cr_expect_str_eq(tuned_variant(&scan_inclusive_op, &case_at(scans, 0)->problem, &caps)->name,
                     "wide");

    // The private tables no longer fit in one binding.
    const char *splat = "--op nearest --backend vulkan --grid 100x100 --size 2^24";
    g_autofree char *tiny = g_strconcat(splat, " --caps tiny", NULL);
    cr_expect_str_eq(pick(splat, SOFTWARE), "serial");
    cr_expect_str_neq(pick(tiny, SOFTWARE), "serial");
}

Test(costs, each_backend_of_an_op_has_an_algorithm_for_each_kind_of_device)
{
    for (const Op *const *op = ops; *op; op++) {
        for (BackendId backend = 0; backend < BACKEND_CPU && op_has_tuned(*op); backend++) {
            unsigned suits = 0;
            for (const Variant *variant = (*op)->variants; variant->name; variant++)
                suits |= variant_competes(variant, backend) ? variant->suits : 0;
            cr_expect_eq(suits, SUITS_BOTH, "%s on %s", (*op)->name, backend_names[backend]);
        }
    }
}

Test(costs, the_quick_check_runs_the_algorithms_for_software_by_name)
{
    g_autoptr(GArray) quick = check_cases(MAIN_BACKENDS, LEVEL_QUICK);
    g_autofree char *ids = joined_ids(quick);
    for (unsigned i = 0; i < quick->len; i++) {
        Case named = *case_at(quick, i);
        for (const Variant *variant = named.op->variants; variant->name; variant++) {
            named.variant = variant->name;
            g_autofree char *id = case_id(&named);
            if (variant->suits & SUITS_SOFTWARE && variant_competes(variant, named.backend))
                cr_expect(strstr(ids, id), "%s", id);
        }
    }
}
