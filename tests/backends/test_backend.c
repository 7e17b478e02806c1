#include "backends/glsl/intern.h"
#include "backends/source.h"
#include "tests/backends/copy_run.h"

TestSuite(backend, .fini = close_devices);

Test(backend, poison_reaches_every_word_that_is_read_back)
{
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++) {
        if (!is_built(backend))
            continue;
        g_autoptr(CaseRun) run = copy_run(device_for(backend), backend, 70001, CAPS_NATIVE);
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
        g_autoptr(CaseRun) run = copy_run(device_for(backend), backend, 5, CAPS_NATIVE);
        Step *step = plan_step_at(run->plan, 0);
        step->body = intern("not a shader\n");
        cr_assert_eq(run_case(run), STATUS_ERROR);
        cr_expect(strstr(run->reason, step->shader), "%s", run->reason);

        g_autoptr(CaseRun) next = copy_run(device_for(backend), backend, 5, CAPS_NATIVE);
        cr_expect_eq(run_case(next), STATUS_PASS, "%s", next->reason);
    }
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
    cr_expect(strstr(step->body, source_expanded("map/op.glsl")));
    cr_expect_null(strstr(step->body, "#include"));
}

Test(backend, a_submission_on_hardware_holds_a_tenth_of_a_second_of_work)
{
    g_autoptr(Plan) plan = plan_new();
    ArrayId ids = PLAN_ARRAY(plan, .name = "ids", .words = 4);
    PLAN_ADD(plan, .kind = STEP_GATHER, .target = ids, .shader = "slow", .body = "",
             .work = 1000000);
    Device device = {.info.kind = DEVICE_HARDWARE};
    Job job = {.device = &device, .plan = plan};
    cr_expect_lt(job_submission_work(&job), SUBMISSION_WORK / 8);

    job_note_speed(&job, &(Dispatch){.repeats = 4, .wall_ms = 800});
    cr_expect_eq(job_submission_work(&job), 500000);
    job_note_speed(&job, &(Dispatch){.no_wait = true, .wall_ms = 0.01});
    cr_expect_eq(job_submission_work(&job), 500000);
    device.info.kind = DEVICE_SOFTWARE;
    cr_expect_eq(job_submission_work(&job), SUBMISSION_WORK);

    device.info.kind = DEVICE_HARDWARE;
    job_note_speed(&job, &(Dispatch){.wall_ms = 0.01});
    cr_expect_eq(job_submission_work(&job), SUBMISSION_WORK);
}
