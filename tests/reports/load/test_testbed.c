#include "tests/reports/fixture.h"

#include <criterion/criterion.h>

#define ID "map/copy/vulkan/tuned/u32/8"

static json_t *record_with(const char *id, double ms)
{
    json_t *record = fixture_record("run");
    fixture_case(record, id, ms);
    return record;
}

static const Result *only_case(const Results *results)
{
    cr_assert_eq(results->testbeds->len, 1);
    cr_assert_eq(first_testbed(results)->cases->len, 1);
    return first_testbed(results)->cases->pdata[0];
}

Test(testbed, shards_join_and_one_partial_shard_marks_them_all)
{
    json_t *second = record_with(ID, 1);
    fixture_set(second, "partial", "b", true);
    g_autoptr(Results) results = fixture_merge(record_with("scan/sum/cpu/tuned/u32/8", 1), second);
    cr_assert_eq(results->testbeds->len, 1);
    cr_expect_eq(first_testbed(results)->cases->len, 2);
    cr_expect(first_testbed(results)->partial);
    cr_expect_str_eq(first_testbed(results)->workloads->pdata[0], "map");
}

Test(testbed, another_device_driver_or_limits_stands_apart)
{
    static const char *const keys[] = {"name", "driver", "limits"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        json_t *second = record_with(ID, 2);
        fixture_set(fixture_device(second, API_VULKAN), keys[i], "s", "other");
        g_autoptr(Results) results = fixture_merge(record_with(ID, 1), second);
        cr_expect_eq(results->testbeds->len, 2, "%s", keys[i]);
    }
}

Test(testbed, a_repeated_case_pools_its_rounds)
{
    g_autoptr(Results) results = fixture_merge(record_with(ID, 1), record_with(ID, 3));
    cr_expect_eq(only_case(results)->timing.round_count, 2);
    cr_expect_eq(only_case(results)->timing.ms[PHASE_DISPATCH].median, 2);
}

Test(testbed, rounds_measured_differently_are_not_pooled)
{
    json_t *second = fixture_record("run");
    fixture_set(fixture_case(second, ID, 3), "cache", "s", "cold");
    g_autoptr(Results) results = fixture_merge(record_with(ID, 1), second);
    cr_expect_eq(only_case(results)->timing.ms[PHASE_DISPATCH].median, 3);
    cr_expect_eq(first_testbed(results)->notes->len, 1);
}

Test(testbed, a_failure_outlives_a_pass_and_a_pass_outlives_a_skip)
{
    for (int order = 0; order < 4; order++) {
        bool failed = order / 2;
        json_t *records[] = {record_with(ID, 1), fixture_record("run")};
        fixture_untimed(records[1], ID, failed ? "crash" : "skipped");
        g_autoptr(Results) results = fixture_merge(records[order % 2], records[1 - order % 2]);
        cr_expect_eq(only_case(results)->outcome.status, failed ? STATUS_CRASH : STATUS_PASS);
    }
}

Test(testbed, runs_of_one_api_each_are_paired_only_by_uuid)
{
    for (int same = 0; same < 2; same++) {
        json_t *gles = fixture_record("run");
        json_t *vulkan = fixture_record("run");
        fixture_set(gles, "devices", "[{ss ss}]", "api", "gles", "uuid", "1");
        fixture_set(vulkan, "devices", "[{ss ss}]", "api", "vulkan", "uuid", same ? "1" : "2");
        json_object_del(gles, "paired");
        json_object_del(vulkan, "paired");
        g_autoptr(Results) results = fixture_merge(gles, vulkan);
        cr_expect_eq(first_testbed(results)->paired, same);
    }
}
