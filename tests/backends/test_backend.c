#include "backends/source.h"
#include "tests/support/cases.h"

TestSuite(backend, .fini = close_devices);

static CaseRun *copy_trial(Device *device, BackendId backend, size_t n, CapsProfile caps)
{
    Case c = {&map_copy_op, backend, "tuned", {MAP_COPY, TYPE_U32, n}, .caps = caps};
    return case_run_new(device, &c, NULL);
}

Test(backend, poison_reaches_every_word_that_is_read_back)
{
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++) {
        if (!is_built(backend))
            continue;
        g_autoptr(CaseRun) run = copy_trial(device_for(backend), backend, 70001, CAPS_NATIVE);
        cr_assert_eq(run_case(run), STATUS_PASS, "%s", run->reason);
        const Api *api = run->device->api;
        cr_assert(api->poison(run->job, run->plan->output, 0xDEADBEEF, NULL));
        cr_assert(api->readback(run->job, run->output, NULL));
        size_t poisoned = 0;
        for (size_t i = 0; i < run->plan->output_words; i++)
            poisoned += run->output[i] == 0xDEADBEEF;
        cr_expect_eq(poisoned, 70001, "%s", backend_names[backend]);
    }
}

Test(backend, a_shader_that_does_not_compile_is_an_error_that_names_it)
{
    for (BackendId backend = 0; backend < BACKEND_CPU; backend++) {
        if (!is_built(backend))
            continue;
        g_autoptr(CaseRun) run = copy_trial(device_for(backend), backend, 5, CAPS_NATIVE);
        Step *step = plan_step_at(run->plan, 0);
        step->body = g_intern_static_string("not a shader\n");
        cr_assert_eq(run_case(run), STATUS_ERROR);
        cr_expect(strstr(run->reason, step->shader), "%s", run->reason);

        g_autoptr(CaseRun) next = copy_trial(device_for(backend), backend, 5, CAPS_NATIVE);
        cr_expect_eq(run_case(next), STATUS_PASS, "%s", next->reason);
    }
}

static const DeviceOptions weakest = {.minimum_limits = true, .disabled = feature_names};

Test(backend, the_weakest_gles_has_only_what_is_promised)
{
    if (!is_built(BACKEND_FRAGMENT))
        cr_skip_test("this build leaves GLES out");
    g_autoptr(Device) device = open_device(API_GLES, weakest);
    Caps caps = device->api->caps(device, BACKEND_FRAGMENT);
    cr_expect_eq(caps.max_texture_side, 2048);
    cr_expect_eq(caps.max_group, 16);
    cr_expect_not(caps.blends_float32 || caps.blends_float16 || device->has_timer);

    // 256 layers of 64 by 64 quads hold 2^22 words.
    g_autoptr(CaseRun) fits = copy_trial(device, BACKEND_FRAGMENT, 1 << 22, CAPS_TINY);
    cr_expect_eq(run_case(fits), STATUS_PASS, "%s", fits->reason);
    cr_expect_str_eq(fits->plan->path->str, "split over texture layers");
    g_autoptr(CaseRun) past = copy_trial(device, BACKEND_FRAGMENT, (1 << 22) + 1, CAPS_TINY);
    cr_assert_eq(run_case(past), STATUS_UNSUPPORTED);
    cr_expect(strstr(past->reason, "MAX_ARRAY_TEXTURE_LAYERS is 256"), "%s", past->reason);
}

Test(backend, the_weakest_vulkan_has_only_what_is_promised)
{
    if (!is_built(BACKEND_VULKAN))
        cr_skip_test("this build leaves Vulkan out");
    g_autoptr(Device) device = open_device(API_VULKAN, weakest);
    Caps caps = device->api->caps(device, BACKEND_VULKAN);
    cr_expect_eq(caps.max_invocations, 128);
    cr_expect_eq(caps.max_workgroups, 65535);
    cr_expect_eq(caps.max_binding_words, 1 << 25);
    cr_expect_not(caps.subgroup_arithmetic || device->has_timer);

    g_autoptr(CaseRun) staged = copy_trial(device, BACKEND_VULKAN, 70001, CAPS_NATIVE);
    cr_expect_eq(run_case(staged), STATUS_PASS, "%s", staged->reason);
}

Test(backend, a_step_inherits_only_the_symbols_that_its_shader_names)
{
    g_autoptr(Plan) plan = plan_new();
    plan_define(plan, "AXPY", 1);
    plan_define(plan, "REAL", 1);
    plan_define(plan, "UNHEARD_OF", 1);
    ArrayId result = plan_array(plan, (PlanArray){"result", .words = 9});
    plan_add(plan, &(Step){STEP_GATHER, result, .shader = "map/gles_one_each.glsl",
                           .defines = {{"REAL", 0}}});

    const Step *step = plan_step_at(plan, 0);
    cr_expect_str_eq(step->macros, "#define REAL 0\n#define AXPY 1\n\n");
    cr_expect_eq(step->extent, 3);
    cr_expect(strstr(step->body, source_text("map/op.glsl")));
    cr_expect_null(strstr(step->body, "#include"));
}
