#include "tests/backends/copy_run.h"

Test(gles_device, the_weakest_gles_has_only_what_is_promised)
{
    if (!is_built(BACKEND_FRAGMENT))
        cr_skip_test("this build leaves GLES out");
    g_autoptr(Device) device = open_device(API_GLES, WEAKEST_DEVICE);
    Caps caps = device->api->caps(device, BACKEND_FRAGMENT);
    cr_expect_eq(caps.max_texture_side, 2048);
    cr_expect_eq(caps.max_group, 16);
    cr_expect_not(caps.blends_float32 || caps.blends_float16 || device->has_timer);

    // 256 layers of 64 by 64 quads hold 2^22 words.
    g_autoptr(CaseRun) fits = copy_run(device, BACKEND_FRAGMENT, 1 << 22, CAPS_TINY);
    cr_expect_eq(run_case(fits), STATUS_PASS, "%s", fits->reason);
    cr_expect_str_eq(fits->plan->path->str, "split over texture layers");
    g_autoptr(CaseRun) past = copy_run(device, BACKEND_FRAGMENT, (1 << 22) + 1, CAPS_TINY);
    cr_assert_eq(run_case(past), STATUS_UNSUPPORTED);
    cr_expect(strstr(past->reason, "MAX_ARRAY_TEXTURE_LAYERS is 256"), "%s", past->reason);
}
