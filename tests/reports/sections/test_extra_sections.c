#include "tests/reports/expect.h"
#include "tests/reports/fixture.h"

static char *summary_of(json_t *record)
{
    g_autoptr(Results) results = fixture_results(json_incref(record));
    return fixture_output(results, "summary.md");
}

static json_t *paced(json_t *record, const char *backend, int n, int missed)
{
    g_autofree char *id = g_strdup_printf("splat/nearest/%s/tuned/f32/%d/fps=30", backend, n);
    json_t *entry = fixture_case(record, id, 1);
    fixture_frames(entry, missed);
    return entry;
}

static void submitted(json_t *record, int n, const char *mode, double ms)
{
    bool usual = g_str_equal(mode, "once");
    g_autofree char *id = g_strdup_printf("map/life/vulkan/tuned/u32/%d/steps=8%s%s/runs=2", n,
                                          usual ? "" : "/submit=", usual ? "" : mode);
    json_t *entry = fixture_repeat(fixture_case(record, id, ms), 8);
    fixture_set(json_object_get(entry, "parameters"), "submit", "s", mode);
}

Test(extra_sections, each_is_in_every_output_only_if_a_case_bears_on_it)
{
    static const char *const outputs[] = {"terminal", "summary.md", "report.html"};
    static const char *const parts[] = {"Frames", "hold 30 frames a second?", "Submission",
                                        "Transfer paths", "Fastest round trip"};
    json_t *record = fixture_record("run");
    paced(record, "vulkan", 8, 0);
    submitted(record, 8, "once", 1);
    submitted(record, 8, "each", 2);
    fixture_case(record, "map/transfer/vulkan/mapped/f32/8", 1);
    g_autoptr(Results) with = fixture_results(record);
    g_autoptr(Results) without = fixture_results(fixture_sweep(1));
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        g_autofree char *shown = fixture_output(with, outputs[i]);
        g_autofree char *plain = fixture_output(without, outputs[i]);
        for (size_t j = 0; j < G_N_ELEMENTS(parts); j++) {
            expect_contains(shown, parts[j]);
            expect_lacks(plain, parts[j]);
        }
    }
}

Test(extra_sections, frames_show_where_each_backend_stops_holding)
{
    json_auto_t *record = fixture_record("run");
    for (int size = 0; size < 4; size++)
        paced(record, "vulkan", 1024 << size, size < 2 ? 0 : 9);
    paced(record, "scatter", 1024, 50);
    fixture_set(paced(record, "fragment", 1024, 0), "status", "s", "fail");
    g_autofree char *text = summary_of(record);
    expect_contains(text, "Does splat nearest f32 hold 30 frames a second? Yes on vulkan at 2^11. "
                          "No on scatter.");
    expect_contains(text, "| fragment | tuned | 2^10 | **fail** |");
    expect_contains(text,
                    "| vulkan | tuned | 2^11 | yes | 12 ms | 20 ms | 0 of 200 | 3 ms |\n"
                    "| vulkan | tuned | 2^12 | **no** | 12 ms | 20 ms | 9 of 200 | 3 ms |\n\n");
    expect_lacks(text, "| vulkan | tuned | 2^10 |");
}

Test(extra_sections, a_rate_holds_only_if_it_held_in_every_merged_record)
{
    for (int first_holds = 0; first_holds < 2; first_holds++) {
        json_t *first = fixture_record("run");
        json_t *second = fixture_record("run");
        paced(first, "vulkan", 8, first_holds ? 0 : 9);
        paced(second, "vulkan", 8, first_holds ? 9 : 0);
        g_autoptr(Results) results = fixture_merge(first, second);
        g_autofree char *text = fixture_output(results, "summary.md");
        expect_contains(text, "a second? No on vulkan.");
    }
}

Test(extra_sections, submission_compares_modes_at_the_largest_size_that_has_them_all)
{
    json_auto_t *record = fixture_record("run");
    submitted(record, 1024, "once", 1);
    g_autofree char *alone = summary_of(record);
    expect_lacks(alone, "Submission");

    submitted(record, 1024, "each", 1);
    submitted(record, 1024, "readback", 1);
    submitted(record, 2048, "readback", 6);
    submitted(record, 2048, "each", 2.02);
    submitted(record, 2048, "once", 2);
    submitted(record, 4096, "once", 4);
    submitted(record, 4096, "each", 5);
    g_autofree char *text = summary_of(record);
    expect_contains(text, "--- |\n| map life u32 steps=8/runs=2 | vulkan | tuned | 2^11 | 2 ms | "
                          "2.02 ms (tie) | 6 ms (3×) |\n\n");
}

Test(extra_sections, transfers_are_judged_by_the_round_trip_and_get_no_verdict)
{
    json_auto_t *record = fixture_record("run");
    fixture_repeat(fixture_case(record, "map/transfer/fragment/rgba8/f32/1000000", 4), 8);
    fixture_untimed(record, "map/transfer/fragment/float/f32/1000000", "unsupported");
    json_t *staged = fixture_case(record, "map/transfer/vulkan/staged/f32/1000000", 1);
    fixture_phase(staged, "upload_ms", 8);
    fixture_repeat(staged, 8);
    g_autofree char *text = summary_of(record);
    expect_contains(text, "at 1,000,000: fragment rgba8.");
    expect_contains(text, "| rgba8 | 2 ms | 2 | 4 ms | 2 | 1 ms | 4 | **7 ms** |");
    expect_contains(text, "| staged | 8 ms | 0.5 | 1 ms | 8 | 1 ms | 4 | 10 ms |");
    expect_contains(text, "| float | unsupported |");
    expect_lacks(text, "Which technique");
}
