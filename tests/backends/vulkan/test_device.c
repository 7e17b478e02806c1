#include "tests/backends/copy_run.h"

Test(vulkan_device, the_weakest_vulkan_has_only_what_is_promised)
{
    if (!is_built(BACKEND_VULKAN))
        cr_skip_test("this build leaves Vulkan out");
    g_autoptr(Device) device = open_device(API_VULKAN, WEAKEST_DEVICE);
    Caps caps = device->api->caps(device, BACKEND_VULKAN);
    cr_expect_eq(caps.max_invocations, 128);
    cr_expect_eq(caps.max_workgroups, 65535);
    cr_expect_eq(caps.max_binding_words, 1 << 25);
    cr_expect_not(caps.subgroup_arithmetic || device->has_timer);

    g_autoptr(CaseRun) staged = copy_run(device, BACKEND_VULKAN, 70001, CAPS_NATIVE);
    cr_expect_eq(run_case(staged), STATUS_PASS, "%s", staged->reason);
}
