// Writes the reports that the browser test opens, each in a folder under the one named.
#include "reports/report.h"
#include "tests/reports/fixture.h"

static void write_sample(const char *parent, const char *name, Results *results)
{
    g_autofree char *folder = g_build_filename(parent, name, NULL);
    GError *error = NULL;
    report_write(results, folder, &error);
    g_assert_no_error(error);
    results_free(results);
}

static json_t *wrong_histogram(void)
{
    json_t *record = fixture_record("check");
    json_t *entry = fixture_untimed(record, "histogram/count/vulkan/tuned/u32/9", "fail");
    fixture_set(entry, "preview", "s", "got");
    fixture_set(entry, "expected", "s", "right");
    fixture_set(record, "previews", "{s{si si s[iii]} s{si si s[iii]}}", "got", "width", 3,
                "height", 1, "values", 3, 5, 1, "right", "width", 3, "height", 1, "values", 3, 3,
                3);
    return record;
}

int main(int count, char **arguments)
{
    g_assert_cmpint(count, ==, 2);
    write_sample(arguments[1], "sweep", fixture_results(fixture_sweep(1)));
    write_sample(arguments[1], "large", fixture_results(fixture_sweep(8)));
    write_sample(arguments[1], "hostile",
                 fixture_merge(fixture_hostile("run"), fixture_hostile("check")));
    write_sample(arguments[1], "wrong", fixture_results(wrong_histogram()));
    write_sample(arguments[1], "empty", fixture_results(fixture_record("run")));
    return 0;
}
