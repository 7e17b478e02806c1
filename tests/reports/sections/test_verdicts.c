#include "reports/report.h"
#include "tests/reports/expect.h"
#include "tests/reports/fixture.h"

static json_t *add(json_t *record, const char *backend, int n, double ms)
{
    g_autofree char *id = g_strdup_printf("scan/sum/%s/tuned/u32/%d", backend, n);
    return fixture_repeat(fixture_case(record, id, ms), 8);
}

static void expect_summary(json_t *record, const char *part)
{
    g_autoptr(Results) results = fixture_results(json_incref(record));
    g_autofree char *summary = fixture_output(results, "summary.md");
    expect_contains(summary, part);
}

Test(verdicts, name_the_fastest_with_compute_and_without)
{
    json_auto_t *record = fixture_record("run");
    add(record, "vulkan", 1024, 1);
    expect_summary(record, "| 2^10 | vulkan | not measured |\n");
    add(record, "scatter", 1024, 2.5);
    expect_summary(record, "| 2^10 | vulkan | scatter, 2.5× slower |");
    add(record, "feedback", 1024, 1.03);
    expect_summary(record, "| feedback and vulkan (tie) | feedback |");
    fixture_repeat(fixture_case(record, "scan/sum/fragment/textbook/u32/1024", 0.5), 8);
    expect_summary(record, "| fragment textbook | fragment textbook |");
}

Test(verdicts, sizes_with_like_verdicts_share_a_row)
{
    json_auto_t *record = fixture_record("run");
    for (int i = 0; i < 5; i++) {
        add(record, "vulkan", 1024 << i, 5);
        add(record, "feedback", 1024 << i, (double[]){1, 2, 10, 20, 40}[i]);
        add(record, "cpu", 1024 << i, (double[]){0.1, 0.5, 1, 20, 30}[i]);
    }
    expect_summary(record,
                   "| scan sum u32 | 2^10 to 2^11 | feedback | feedback | CPU wins by 4×–10× |\n"
                   "|  | 2^12 | vulkan | feedback, 2× slower | CPU wins by 5× |\n"
                   "|  | 2^13 to 2^14 | vulkan | feedback, 4×–8× slower | GPU wins by 4×–6× |");
}

Test(verdicts, the_summary_opens_on_warnings_and_then_says_that_the_cpu_wins)
{
    json_t *record = fixture_record("run");
    fixture_set(fixture_device(record, API_VULKAN), "kind", "s", "software");
    add(record, "vulkan", 8, 10);
    add(record, "cpu", 8, 1);
    g_autoptr(Results) results = fixture_results(record);
    for (const char *const *name = (const char *[]){"terminal", "summary.md", NULL}; *name;
         name++) {
        g_autofree char *text = fixture_output(results, *name);
        cr_expect(
            g_regex_match_simple(
                "^.*\\s+. Software driver.*\\s+.*Which technique to use\\s+The CPU beats every",
                text, 0, 0),
            "%s", text);
        expect_contains(text, backend_table[BACKEND_VULKAN].description);
        expect_lacks(text, "†");
    }
}

Test(verdicts, the_cpu_is_not_said_to_win_on_data_where_it_loses)
{
    json_auto_t *record = fixture_record("run");
    add(record, "vulkan", 8, 10);
    add(record, "cpu", 8, 1);
    fixture_case(record, "scan/sum/vulkan/tuned/u32/8/dist=constant", 1);
    fixture_case(record, "scan/sum/cpu/tuned/u32/8/dist=constant", 10);
    expect_summary(record, "at every size measured, on: scan sum u32.");
}

Test(verdicts, tuned_stands_for_its_backend_until_another_is_shown_to_be_faster)
{
    json_auto_t *record = fixture_record("run");
    fixture_set(fixture_device(record, API_VULKAN), "kind", "s", "software");
    add(record, "vulkan", 8, 1);
    fixture_repeat(fixture_case(record, "scan/sum/vulkan/textbook/u32/8", 0.78), 8);
    expect_summary(record, "| 8 | vulkan | not measured |");
}

Test(verdicts, the_csv_has_each_pair_that_was_timed)
{
    json_t *record = fixture_record("run");
    add(record, "fragment", 8, 2);
    add(record, "feedback", 8, 2);
    fixture_untimed(record, "scan/sum/scatter/tuned/u32/8", "fail");
    fixture_case(record, "scan/sum/vulkan/tuned/u32/16", 1);
    fixture_case(record, "scan/sum/cpu/tuned/u32/16", 2);
    add(record, "vulkan", 32, 4);
    add(record, "fragment", 32, 1);
    g_autoptr(Results) results = fixture_results(record);
    g_autofree char *csv = fixture_output(results, "verdicts.csv");
    cr_expect(
        g_regex_match_simple("^problem,n,a,b,ratio,ratio_lo,ratio_hi,verdict\r\n"
                             "scan sum u32,8,fragment,feedback,1,0.9\\d+,1.0\\d+,tie\r\n"
                             "scan sum u32,16,vulkan,cpu,0.5,,,undecided\r\n"
                             "scan sum u32,32,fragment,vulkan,0.25,0.2\\d+,0.2\\d+,faster\r\n$",
                             csv, 0, 0),
        "%s", csv);
}

Test(verdicts, gles_compute_counts_as_compute_and_shows_only_where_it_ran)
{
    json_auto_t *record = fixture_record("run");
    add(record, "vulkan", 1024, 2);
    add(record, "fragment", 1024, 3);
    expect_summary(record, "| scatter | vulkan | cpu |");
    add(record, "gles-compute", 1024, 1);
    expect_summary(record, "| scatter | vulkan | gles-compute | cpu |");
    expect_summary(record, "| 2^10 | gles-compute | fragment, 3× slower |");
}

Test(verdicts, one_process_names_no_winner_of_a_close_race)
{
    json_auto_t *record = fixture_record("run");
    fixture_case(record, "scan/sum/vulkan/tuned/u32/8", 1);
    fixture_case(record, "scan/sum/fragment/tuned/u32/8", 2);
    fixture_case(record, "scan/sum/cpu/tuned/u32/8", 0.5);
    expect_summary(record, "| fragment or vulkan | fragment | undecided |");
}

Test(verdicts, compare_only_one_problem_at_one_size)
{
    json_auto_t *record = fixture_record("run");
    add(record, "vulkan", 1024, 4);
    add(record, "fragment", 1024, 8);
    add(record, "vulkan", 4096, 5);
    fixture_untimed(record, "scan/sum/fragment/tuned/u32/4096", "skipped");
    fixture_untimed(record, "scan/sum/feedback/tuned/u32/1024", "fail");
    fixture_case(record, "scan/sum/scatter/tuned/f32/1024", 1);
    fixture_case(record, "scan/sum/scatter/tuned/u32/1024/seed=2", 1);
    expect_summary(record, "| scan sum u32 | 2^10 | vulkan | fragment, 2× slower |");
    expect_summary(record, "| 2^10 | 8 ms | **fail** | not run | **4 ms** | not run |");
    expect_summary(record, "| scan sum f32 | 2^10 | scatter | scatter |");
}

Test(verdicts, the_worst_distribution_stands_beside_the_winner)
{
    json_auto_t *record = fixture_record("run");
    for (int n = 1024; n <= 4096; n *= 4) {
        add(record, "vulkan", n, n / 1024.0);
        add(record, "scatter", n, n / 512.0);
    }
    fixture_case(record, "scan/sum/vulkan/tuned/u32/1024/dist=clustered", 2);
    fixture_case(record, "scan/sum/vulkan/tuned/u32/1024/dist=constant", 9);
    fixture_case(record, "scan/sum/scatter/tuned/u32/1024/dist=constant", 2);
    expect_summary(record, "On 2^10 elements of constant data, vulkan takes 9 ms instead of 1 ms, "
                           "and scatter takes 2 ms instead of 2 ms. Fastest there: scatter.");
}

// The fixture's transfers take 3 ms, and its setup 50 ms.
static void expect_break_even(const double gpu_ms[3], const double cpu_ms[3], const char *cells)
{
    json_auto_t *record = fixture_record("run");
    for (int i = 0; i < 3; i++) {
        add(record, "vulkan", 1024 << i, gpu_ms[i]);
        add(record, "cpu", 1024 << i, cpu_ms[i]);
    }
    add(record, "cpu", 8192, 1e6);
    g_autofree char *row = g_strconcat("| vulkan | ", cells, " 2^10 to 2^12 |", NULL);
    expect_summary(record, row);
}

#define NEVER "at no size | "

Test(verdicts, break_even_comes_later_as_more_is_paid_for)
{
    expect_break_even((double[]){1, 1, 1}, (double[]){2, 10, 100},
                      "from 2^10 | from 2^11 | from 2^12 | 1 / 1 |");
    // 53 ms once at 7 ms saved each, or 50 ms once at 4 ms saved each.
    expect_break_even((double[]){1, 1, 1}, (double[]){0.5, 2, 8},
                      "from 2^11 | from 2^12 | " NEVER "8 / 13 |");
}

Test(verdicts, break_even_claims_no_more_than_was_measured)
{
    expect_break_even((double[]){1, 1, 9}, (double[]){2, 2, 2},
                      "only 2^10 to 2^11 | " NEVER NEVER "never |");
    expect_break_even((double[]){1, 9, 1}, (double[]){2, 2, 3.5},
                      "from 2^12 | " NEVER NEVER "22 / never |");
}

Test(verdicts, break_even_lists_only_a_backend_that_wins_somewhere)
{
    json_t *record = fixture_record("run");
    add(record, "cpu", 8, 4.1);
    add(record, "vulkan", 8, 4);
    g_autoptr(Results) results = fixture_results(record);
    g_autofree char *summary = fixture_output(results, "summary.md");
    expect_lacks(summary, "Break-even");
    expect_contains(summary, "| vulkan | not measured | tie |");
}

Test(verdicts, an_unknown_phase_is_not_taken_for_free)
{
    json_auto_t *record = fixture_record("run");
    fixture_set(add(record, "vulkan", 8, 1), "rounds", "[{s[f]}]", "dispatch_ms", 1.0);
    add(record, "cpu", 8, 99);
    expect_summary(record, "| from 8 | not measured | not measured | not measured |");
}

Test(verdicts, testbeds_meet_at_a_shared_size_and_show_where_they_disagree)
{
    json_t *first = fixture_record("run");
    json_t *second = fixture_record("run");
    fixture_set(fixture_device(second, API_VULKAN), "driver", "s", "Driver 2");
    fixture_set(second, "tool", "{ss}", "version", "2.0");
    add(first, "vulkan", 1024, 2);
    add(first, "vulkan", 4096, 8);
    add(second, "vulkan", 1024, 1);
    fixture_untimed(second, "scan/sum/vulkan/tuned/u32/4096", "crash");
    g_autoptr(Results) results = fixture_merge(first, second);
    g_autofree char *summary = fixture_output(results, "summary.md");
    expect_contains(summary, "| 2: gpgpu-bench 2.0 | Test GPU; Driver 1 | Test GPU; Driver 2 |");
    expect_contains(summary, "| scan sum u32 | vulkan | 2^10 | 2 ms | **1 ms** |");
    expect_contains(summary, "| scan/sum/vulkan/tuned/u32/4096 | pass | **crash** |");
}
