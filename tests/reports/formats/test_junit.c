#include "reports/formats/formats.h"
#include "tests/reports/expect.h"
#include "tests/reports/fixture.h"

Test(junit, outcomes_follow_the_gate)
{
    json_t *record = fixture_record("check");
    fixture_set(fixture_case(record, "map/copy/cpu/tuned/u32/1", 1), "seconds", "f", 0.00025);
    fixture_untimed(record, "map/copy/cpu/tuned/u32/2", "fail");
    fixture_untimed(record, "map/copy/cpu/tuned/u32/3", "crash");
    fixture_untimed(record, "map/copy/cpu/tuned/u32/4", "unsupported");
    fixture_set(fixture_untimed(record, "map/copy/cpu/tuned/u32/5", "fail"), "gate", "s",
                "expected-failure");
    fixture_set(fixture_case(record, "map/copy/cpu/tuned/u32/6", 1), "gate", "s",
                "unexpected-pass");
    g_autoptr(Results) results = fixture_results(record);
    g_autofree char *xml = fixture_output(results, "junit.xml");
    expect_contains(xml, "tests=\"6\" failures=\"2\" errors=\"1\" skipped=\"2\"");
    expect_contains(xml, "u32/1\" time=\"0.00025\"/>");
    expect_contains(xml, "u32/2\"><failure message=\"fail: the reason for fail\">gpgpu-bench run");
    expect_contains(xml, "u32/5\"><skipped message=\"expected-failure: ");
    expect_contains(xml, "u32/6\"><failure message=\"unexpected-pass\">");
}

Test(junit, is_written_only_for_a_check)
{
    g_autoptr(Results) results = fixture_results(fixture_record("run"));
    cr_expect_null(fixture_output(results, "junit.xml"));
}

Test(junit, hostile_text_leaves_it_well_formed)
{
    g_autoptr(Results) results = fixture_results(fixture_hostile("check"));
    g_autoptr(GString) xml = junit_render(results);
    static const GMarkupParser no_callbacks;
    g_autoptr(GMarkupParseContext) parser =
        g_markup_parse_context_new(&no_callbacks, 0, NULL, NULL);
    cr_expect(g_markup_parse_context_parse(parser, xml->str, -1, NULL));
    cr_expect(g_markup_parse_context_end_parse(parser, NULL));
    expect_contains(xml->str, "&lt;img");
    expect_lacks(xml->str, "<img");
    // XML 1.0 forbids control characters even as references.
    expect_lacks(xml->str, "&#x1b;");
}
