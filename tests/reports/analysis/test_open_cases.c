#include "reports/analysis/open_cases.h"
#include "tests/reports/expect.h"
#include "tests/reports/fixture.h"

static json_t *add(json_t *record, const char *backend_and_variant, double ms, int rounds)
{
    g_autofree char *id = g_strdup_printf("scan/sum/%s/u32/8", backend_and_variant);
    return fixture_repeat(fixture_case(record, id, ms), rounds);
}

static void expect_open(json_t *record, const char *expected)
{
    g_autoptr(Results) results = fixture_results(json_incref(record));
    g_autoptr(GHashTable) open = testbed_open_cases(first_testbed(results));
    g_autoptr(GString) names = g_string_new(NULL);
    for (EACH(const Result, result, first_testbed(results)->cases))
        if (g_hash_table_contains(open, result))
            g_string_append_printf(names, "%s/%s ", backend_names[result->key.backend],
                                   result->key.variant);
    cr_expect_str_eq(names->str, expected);
}

Test(open_cases, the_first_rounds_go_to_whatever_can_stand_for_its_backend)
{
    json_auto_t *record = fixture_record("run");
    add(record, "fragment/tuned", 1, 1);
    add(record, "fragment/textbook", 3, 1);
    add(record, "vulkan/tuned", 100, 1);
    add(record, "vulkan/textbook", 10, 1);
    fixture_untimed(record, "scan/sum/scatter/tuned/u32/8", "fail");
    expect_open(record, "fragment/tuned vulkan/tuned vulkan/textbook ");
}

Test(open_cases, later_ones_go_only_to_verdicts_that_are_undecided)
{
    json_auto_t *record = fixture_record("run");
    add(record, "vulkan/tuned", 1, MIN_ROUNDS);
    add(record, "fragment/tuned", 10, MIN_ROUNDS);
    expect_open(record, "");
    add(record, "feedback/tuned", 10.5, MIN_ROUNDS);
    expect_open(record, "fragment/tuned feedback/tuned ");
}
