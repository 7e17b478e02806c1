// What hardware needs of the backend, and a software driver would forgive.
#include "backends/vulkan/instance.h"
#include "tests/backends/copy_run.h"
#include "tests/support/faulty_vulkan.h"

#include <math.h>

TestSuite(real_gpus, .fini = close_devices);

static CaseRun *vulkan_copy(size_t n)
{
    return copy_run(device_for(BACKEND_VULKAN), BACKEND_VULKAN, n, CAPS_NATIVE);
}

static CaseRun *compaction(const char *variant)
{
    g_autofree char *options = g_strconcat(
        "--workload scan --op compact --type u32 --backend vulkan --size 5000 --variant ", variant,
        NULL);
    g_autoptr(GArray) cases = run_cases(options);
    return case_run_new(device_for(BACKEND_VULKAN), case_at(cases, 0), NULL);
}

// Counts over three repeats of the plan, and the readback of its result.
static void expect_barriers(const char *variant, Transfer transfer, unsigned host,
                            unsigned indirect)
{
    g_autoptr(CaseRun) run = compaction(variant);
    run->plan->transfer = transfer;
    cr_assert_eq(run_case(run), STATUS_PASS, "%s", run->reason);
    faulty_vulkan = (FaultyVulkan){0};
    cr_assert(run->device->api->dispatch(run->job, &(Dispatch){.repeats = 3}, NULL));
    cr_assert(run->device->api->readback(run->job, run->output, NULL));
    cr_expect_eq(faulty_vulkan.host_barriers, host, "%s", variant);
    cr_expect_eq(faulty_vulkan.indirect_barriers, indirect, "%s", variant);
}

Test(real_gpus, a_barrier_names_the_host_or_an_indirect_read_once_for_each_such_read)
{
    for (Transfer transfer = TRANSFER_MAPPED; transfer <= TRANSFER_STAGED; transfer++) {
        expect_barriers("indirect", transfer, 1, 3);
        expect_barriers("readback", transfer, 4, 0);
    }
}

Test(real_gpus, no_shader_runs_before_its_arrays_are_written)
{
    g_autoptr(CaseRun) run = compaction("indirect");
    cr_assert(case_run_prepare(run));
    cr_expect_eq(faulty_vulkan.workgroups, 0);
    cr_assert(case_run_check_first(run));
    cr_expect_gt(faulty_vulkan.workgroups, 0);
}

Test(real_gpus, mapped_transfers_take_cached_memory_and_keep_it_in_step)
{
    faulty_vulkan.card_bytes = 1 << 30;
    g_autoptr(CaseRun) run = vulkan_copy(5000);
    run->plan->transfer = TRANSFER_MAPPED;
    cr_assert(case_run_prepare(run) && case_run_check_first(run), "%s", run->reason);
    cr_expect(faulty_vulkan.last_memory & VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    cr_expect_eq(faulty_vulkan.flushes, 1);
    cr_expect_eq(faulty_vulkan.invalidations, 1);
}

Test(real_gpus, arrays_that_together_overfill_a_card_are_unsupported)
{
    faulty_vulkan.card_bytes = 60000;
    CaseRun *large = vulkan_copy(10000);
    cr_expect_eq(run_case(large), STATUS_UNSUPPORTED);
    case_run_free(large);
    for (int i = 0; i < 2; i++) {
        g_autoptr(CaseRun) small = vulkan_copy(7000);
        cr_expect_eq(run_case(small), STATUS_PASS, "%s", small->reason);
        cr_expect_eq(faulty_vulkan.last_memory, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    }
}

Test(real_gpus, a_device_opens_without_its_timer)
{
    faulty_vulkan.no_query_pool = true;
    g_autoptr(CaseRun) run = vulkan_copy(5);
    cr_expect_not(run->device->has_timer);
    cr_expect_eq(run_case(run), STATUS_PASS, "%s", run->reason);
}

Test(real_gpus, a_timer_that_never_answers_costs_only_its_own_figure)
{
    g_autoptr(CaseRun) run = vulkan_copy(5);
    cr_assert_eq(run_case(run), STATUS_PASS, "%s", run->reason);
    for (int i = 0; i < 200; i++) {
        faulty_vulkan.silent_timer = i % 2;
        Dispatch dispatch = {.use_timer = true};
        cr_assert(run->device->api->dispatch(run->job, &dispatch, NULL));
        cr_assert_eq(dispatch.device_ms < 0, faulty_vulkan.silent_timer);
    }
}

Test(real_gpus, a_failing_query_costs_only_the_statistics)
{
    enum { QUERIES = 3 };
    for (unsigned failing = 1; failing <= QUERIES + 1; failing++) {
        faulty_vulkan.failing_statistics_query = failing;
        g_autoptr(CaseRun) run = vulkan_copy(5);
        cr_assert(case_run_prepare(run), "%s", run->reason);
        ShaderStatistics statistics = {.registers = NAN};
        run->device->api->shader_statistics(run->job, 0, &statistics);
        cr_expect(failing > QUERIES ? statistics.registers == 24 : isnan(statistics.registers));
        cr_expect(case_run_check_first(run), "%s", run->reason);
    }
}

Test(real_gpus, validation_lets_a_hint_on_speed_pass)
{
    VulkanInstance instance;
    if (!vulkan_instance_open(&instance, true, NULL))
        cr_skip_test("Vulkan's validation layer is not installed");
    PFN_vkSubmitDebugUtilsMessageEXT submit =
        (PFN_vkSubmitDebugUtilsMessageEXT)vkGetInstanceProcAddr(instance.handle,
                                                                "vkSubmitDebugUtilsMessageEXT");
    VkDebugUtilsMessengerCallbackDataEXT data = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CALLBACK_DATA_EXT,
        .pMessage = "a warning"};
    VkDebugUtilsMessageSeverityFlagBitsEXT warning =
        VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT;
    submit(instance.handle, warning, VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT, &data);
    cr_expect_null(instance.message);
    submit(instance.handle, warning, VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT, &data);
    cr_expect_not_null(instance.message);
    vulkan_instance_close(&instance);
}
