#include "reports/formats/formats.h"
#include "tests/reports/expect.h"
#include "tests/reports/fixture.h"

// For records of one case whose fields need no quotes.
static void expect_fields(json_t *record, const char *expected)
{
    g_autoptr(Results) results = fixture_results(json_incref(record));
    g_autoptr(GString) csv = csv_render(results);
    g_auto(GStrv) lines = g_strsplit(csv->str, "\r\n", -1);
    cr_assert_eq(g_strv_length(lines), 3);
    g_auto(GStrv) columns = g_strsplit(lines[0], ",", -1);
    g_auto(GStrv) values = g_strsplit(lines[1], ",", -1);
    cr_assert_eq(g_strv_length(columns), g_strv_length(values));
    g_autoptr(GString) row = g_string_new(" ");
    for (size_t i = 0; columns[i]; i++)
        g_string_append_printf(row, "%s=%s ", columns[i], values[i]);
    g_auto(GStrv) pairs = g_strsplit(expected, " ", -1);
    for (char **pair = pairs; *pair; pair++) {
        g_autofree char *field = g_strconcat(" ", *pair, " ", NULL);
        expect_contains(row->str, field);
    }
}

Test(csv, starts_with_the_promised_columns)
{
    g_autoptr(Results) results = fixture_results(fixture_record("run"));
    g_autoptr(GString) csv = csv_render(results);
    cr_expect(g_str_has_prefix(
        csv->str, "id,device,driver,workload,op,backend,variant,type,n,status,reason,max_error,"
                  "passes,samples,context_ms,compile_ms,alloc_ms,upload_ms,dispatch_ms,"
                  "dispatch_lo_ms,dispatch_hi_ms,device_ms,readback_ms,gelem_per_s,gb_per_s,"
                  "copy_share,"));
}

Test(csv, rates_come_from_the_dispatch)
{
    json_auto_t *record = fixture_record("run");
    fixture_case(record, "map/copy/fragment/tuned/u32/3000000", 2);
    expect_fields(record, "n=3000000 samples=11 context_ms=30 dispatch_ms=2 dispatch_lo_ms=1.984 "
                          "dispatch_hi_ms=2.016 gelem_per_s=1.5 gb_per_s=12 device_ms= copy_share= "
                          "launch_bound= software=false paired=true partial=false");
}

Test(csv, a_case_that_did_not_run_has_no_zeros)
{
    json_auto_t *record = fixture_record("run");
    json_object_del(fixture_untimed(record, "map/copy/vulkan/tuned/u32/8", "unsupported"),
                    "device");
    expect_fields(record, "device= samples= passes= max_error= dispatch_ms= gelem_per_s= gb_per_s= "
                          "dropped= rounds= software=");
}

Test(csv, the_copy_ceiling_is_the_fastest_of_that_size_on_a_paired_device)
{
    json_auto_t *record = fixture_record("run");
    fixture_set(fixture_case(record, "reduce/sum/fragment/tuned/u32/4", 4), "bytes", "i", 20);
    fixture_ceiling(record, "feedback", "copy", 24, 2);
    fixture_ceiling(record, "vulkan", "copy", 24, 1);
    fixture_ceiling(record, "vulkan", "copy", 16, 0.1);
    fixture_ceiling(record, "cpu", "copy", 24, 0.1);
    expect_fields(record, "copy_share=0.25");
    fixture_set(record, "paired", "b", false);
    expect_fields(record, "copy_share=0.5 paired=false");
}

Test(csv, launch_bound_is_within_twice_the_own_backends_empty_dispatch)
{
    json_auto_t *record = fixture_record("run");
    json_t *entry = fixture_case(record, "map/copy/scatter/tuned/u32/4", 2);
    fixture_ceiling(record, "scatter", "launch", 0, 1);
    fixture_ceiling(record, "fragment", "launch", 0, 5);
    expect_fields(record, "launch_bound=true");
    fixture_phase(entry, "dispatch_ms", 2.1);
    expect_fields(record, "launch_bound=false");
}

Test(csv, reservations_have_columns)
{
    json_auto_t *record = fixture_record("run");
    fixture_case(record, "map/copy/vulkan/tuned/u32/4", 2);
    fixture_set(fixture_device(record, API_VULKAN), "kind", "s", "software");
    fixture_set(record, "partial", "b", true);
    fixture_set(record, "notes", "[s]", "Narrowed.");
    fixture_drift(record);
    expect_fields(record, "software=true partial=true drift=2 notes=Narrowed.");
}

Test(csv, fields_are_quoted_and_never_formulas)
{
    static const char *const known[][2] = {
        {"plain text", "plain text"},
        {"", ""},
        {"a,\"b\"", "\"a,\"\"b\"\"\""},
        {"a;=1", "\"a;=1\""},
        {"=1+1", "\"'=1+1\""},
        {" +1", "\"' +1\""},
        {"-1", "\"'-1\""},
        {"@SUM(A1)", "\"'@SUM(A1)\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        g_autoptr(GString) field = g_string_new(NULL);
        csv_append_field(field, known[i][0]);
        cr_expect_str_eq(field->str, known[i][1]);
    }
}

Test(csv, frames_have_columns_that_are_otherwise_empty)
{
    json_auto_t *record = fixture_record("run");
    json_t *entry = fixture_case(record, "splat/nearest/vulkan/tuned/f32/8/fps=30", 1);
    expect_fields(record, "fps=30 frames= frames_missed= frame_median_ms= holds_fps=");
    fixture_frames(entry, 0);
    expect_fields(record, "frames=200 frames_missed=0 frame_median_ms=12 frame_p99_ms=20 "
                          "frame_cpu_ms=3 holds_fps=true");
    fixture_set(entry, "status", "s", "fail");
    expect_fields(record, "frames= holds_fps=");
}
