#include "reports/report.h"
#include "tests/reports/expect.h"
#include "tests/reports/fixture.h"

#include <locale.h>

static const char *const OUTPUTS[] = {"terminal", "summary.md", "report.html", "junit.xml", NULL};

Test(report, every_output_repeats_every_reservation_and_invents_none)
{
    static const char *const reservations[] = {"Software driver: Vulkan ran on the CPU",
                                               "Not paired", "Partial results", "moved by 100%",
                                               "A note."};
    json_t *record = fixture_record("check");
    fixture_set(fixture_device(record, API_VULKAN), "kind", "s", "software");
    fixture_set(record, "paired", "b", false);
    fixture_set(record, "partial", "b", true);
    fixture_set(record, "notes", "[s]", "A note.");
    fixture_drift(record);
    g_autoptr(Results) doubtful = fixture_results(record);
    g_autoptr(Results) sound = fixture_results(fixture_record("check"));
    for (const char *const *name = OUTPUTS; *name; name++) {
        g_autofree char *warned = fixture_output(doubtful, *name);
        g_autofree char *quiet = fixture_output(sound, *name);
        for (size_t i = 0; i < G_N_ELEMENTS(reservations); i++) {
            expect_contains(warned, reservations[i]);
            expect_lacks(quiet, reservations[i]);
        }
    }
}

Test(report, the_terminal_ends_a_run_with_failures_and_the_outcome)
{
    g_autoptr(Results) results = fixture_results(fixture_sweep(1));
    g_autofree char *text = report_terminal(results);
    expect_contains(text, "Vulkan: Test GPU; Driver 1\n");
    expect_contains(text, "fragment  feedback  scatter  vulkan   cpu\n");
    expect_contains(text, "splat/op/scatter/tuned/u32/3000: fail: the reason for fail\n"
                          "    gpgpu-bench run --filter splat/op/scatter/tuned/u32/3000\n");
    cr_expect(g_str_has_suffix(text, "1 failure in 325 cases: 313 pass, 1 fail, 11 skipped. What "
                                     "was skipped would take too long.\n"));
}

Test(report, a_check_shows_the_grid_the_gate_and_the_probes)
{
    json_t *record = fixture_record("check");
    fixture_case(record, "map/copy/fragment/tuned/u32/1", 1);
    fixture_untimed(record, "map/copy/fragment/tuned/u32/2", "skipped");
    fixture_set(fixture_untimed(record, "map/copy/vulkan/tuned/u32/1", "fail"), "gate", "s",
                "expected-failure");
    fixture_set(record, "probes", "[]");
    for (BackendId backend = 0; backend <= BACKEND_VULKAN; backend++)
        json_array_append_new(json_object_get(record, "probes"),
                              json_pack("{ss ss ss ss}", "backend", backend_names[backend], "name",
                                        "flush", "question", "Flushed?", "answer",
                                        backend == BACKEND_FEEDBACK ? "yes" : "no"));
    g_autoptr(Results) results = fixture_results(record);
    g_autofree char *text = fixture_output(results, "summary.md");
    expect_contains(
        text, "Only known failures: 1 pass, 1 fail, 1 skipped; 1 failed as the baseline expects.");
    expect_contains(text,
                    "| map | 1 passed, 1 skipped | not run | not run | 1 failed as expected |");
    expect_contains(text, "| Flushed? | fragment, scatter, vulkan | no |\n|  | feedback | yes |");
    expect_lacks(text, "Which technique");
}

Test(report, the_grid_counts_an_unexpected_pass_once_and_says_what_it_is)
{
    json_t *record = fixture_record("check");
    fixture_untimed(record, "map/copy/fragment/tuned/u32/1", "pass");
    fixture_set(fixture_untimed(record, "map/copy/fragment/tuned/u32/2", "pass"), "gate", "s",
                "unexpected-pass");
    fixture_untimed(record, "map/copy/feedback/tuned/u32/1", "crash");
    g_autoptr(Results) results = fixture_results(record);
    g_autofree char *text = fixture_output(results, "summary.md");
    expect_contains(text, "| **1 passed, 1 passed but listed as failing** | **1 failed** |");
    expect_contains(text, "the baseline lists it as failing");
}

Test(report, a_file_goes_by_its_name_and_keeps_its_hash_only_beside_a_namesake)
{
    static const char *const files[][2] = {
        {"aaa", "day/photo.png"}, {"bbb", "night/photo.png"}, {"ccc", "map.npy"}};
    static const char *const labels[] = {"histogram count u32 photo.png",
                                         "histogram count u32 photo.png file=bbb",
                                         "histogram count u32 map.npy"};
    json_t *record = fixture_record("run");
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *id =
            g_strconcat("histogram/count/vulkan/tuned/u32/8/file=", files[i][0], NULL);
        fixture_set(fixture_case(record, id, 1), "parameters", "{s[s]}", "files", files[i][1]);
    }
    g_autoptr(Results) results = fixture_results(record);
    const GPtrArray *problems = first_testbed(results)->problems;
    cr_assert_eq(problems->len, G_N_ELEMENTS(labels));
    for (unsigned i = 0; i < problems->len; i++)
        cr_expect_str_eq(((const ProblemGroup *)problems->pdata[i])->label, labels[i]);
    g_autofree char *page = fixture_output(results, "report.html");
    expect_contains(page, "file=ccc (map.npy)</summary>");
}

Test(report, testbeds_on_one_device_are_named_by_what_differs)
{
    json_t *second = fixture_record("run");
    fixture_set(second, "environment", "{ss}", "LP_NUM_THREADS", "1");
    g_autoptr(Results) results = fixture_merge(fixture_record("run"), second);
    g_autofree char *page = fixture_output(results, "report.html");
    expect_contains(page, "Testbed 1: no driver variables<");
    expect_contains(page, "Testbed 2: LP_NUM_THREADS=1<");
    g_autofree char *text = report_terminal(results);
    expect_contains(text, "Testbed 2: LP_NUM_THREADS=1\n");
}

Test(report, the_terminal_fits_100_columns_and_gets_no_control_characters)
{
    g_autoptr(Results) results = fixture_merge(fixture_hostile("run"), fixture_sweep(1));
    g_autofree char *text = report_terminal(results);
    expect_lacks(text, "\x1b");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        cr_expect_leq(g_utf8_strlen(*line, -1), 100, "%s", *line);
}

Test(report, a_locale_with_decimal_commas_changes_nothing)
{
    static const char *const names[] = {"terminal", "summary.md", "report.html", "results.csv"};
    json_auto_t *record = fixture_sweep(1);
    fixture_set(json_array_get(json_object_get(record, "cases"), 0), "max_error", "f", 1.5e-30);
    char *texts[2][G_N_ELEMENTS(names)];
    for (size_t pass = 0; pass < 2; pass++) {
        cr_assert_not_null(setlocale(LC_ALL, pass ? "de_DE" : "C"), "run this by `meson test`");
        g_autoptr(Results) results = fixture_merge(json_incref(record), fixture_record("check"));
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
            texts[pass][i] = fixture_output(results, names[i]);
    }
    cr_assert_str_eq(localeconv()->decimal_point, ",");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        cr_expect(g_str_equal(texts[0][i], texts[1][i]), "%s differs", names[i]);
        g_free(texts[0][i]);
        g_free(texts[1][i]);
    }
}

Test(report, a_file_that_cannot_be_written_is_an_error)
{
    g_autoptr(Results) results = fixture_results(fixture_record("run"));
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *obstacle = g_build_filename(folder, "report.html", NULL);
    cr_assert_eq(g_mkdir_with_parents(obstacle, 0700), 0);
    g_autoptr(GError) error = NULL;
    cr_assert_not(report_write(results, folder, &error));
    expect_contains(error->message, "report.html");
}

Test(report, unchecked_output_is_never_called_right)
{
    json_t *record = fixture_record("run");
    json_t *entry = fixture_case(record, "map/kernel/vulkan/tuned/f32/8/file=abc", 1);
    fixture_set(entry, "status", "s", "unchecked");
    fixture_set(entry, "parameters", "{ss}", "kernel", "shaders/blur.glsl");
    json_array_remove(json_object_get(record, "devices"), 2); // the cpu
    g_autoptr(Results) results = fixture_results(record);
    for (const char *const *name = OUTPUTS; !g_str_equal(*name, "junit.xml"); name++) {
        g_autofree char *text = fixture_output(results, *name);
        expect_contains(text, "No output was checked: 1 unchecked.");
        expect_contains(text, "Unchecked: 1 case had no reference");
        expect_contains(text, "kernel f32 blur.glsl");
        expect_lacks(text, "was right");
        expect_lacks(text, "right variant");
        expect_lacks(text, "Break-even");
    }
}

Test(report, ops_that_share_a_variant_name_keep_their_own_methods)
{
    json_t *record = fixture_record("run");
    fixture_case(record, "map/copy/vulkan/tuned/u32/8", 1);
    fixture_case(record, "map/life/vulkan/tuned/u32/8", 1);
    fixture_set(record, "variants", "{s{ss} s{ss}}", "map/copy/vulkan/tuned", "description",
                "Wide loads.", "map/life/vulkan/tuned", "description", "A bit a cell.");
    g_autoptr(Results) results = fixture_results(record);
    g_autofree char *page = fixture_output(results, "report.html");
    expect_contains(page, "Wide loads.");
    expect_contains(page, "A bit a cell.");
}

Test(report, a_grid_is_one_picture_however_it_was_submitted)
{
    static const char *const ids[] = {"map/life/vulkan/tuned/u32/2",
                                      "map/life/vulkan/tuned/u32/2/submit=each"};
    json_t *record = fixture_record("run");
    fixture_set(record, "previews", "{s{si si s[ii]}}", "row", "width", 2, "height", 1, "values", 0,
                1);
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        json_t *entry = fixture_case(record, ids[i], 1);
        fixture_set(entry, "preview", "s", "row");
        fixture_set(json_object_get(entry, "parameters"), "grid", "[ii]", 2, 1);
    }
    g_autoptr(Results) results = fixture_results(record);
    g_autofree char *page = fixture_output(results, "report.html");
    g_auto(GStrv) around = g_strsplit(page, "The grid, 2 by 1", -1);
    cr_expect_eq(g_strv_length(around), 2);
}
