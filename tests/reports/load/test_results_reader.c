#include "reports/formats/formats.h"
#include "reports/formats/html/page.h"
#include "reports/report.h"
#include "tests/reports/fixture.h"

#include <criterion/criterion.h>

static const char *const ODD_VALUES[] = {
    "null",   "true", "\"\"",  "\"x\"", "-1",   "0",  "0.5",
    "1e-320", "1e17", "1e308", "[]",    "[[]]", "{}",
};

static void expect_report_or_refusal(json_t *record)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Results) results = results_from_json(record, &error);
    if (!results) {
        cr_assert_eq(error->domain, RESULTS_ERROR);
        return;
    }
    g_autofree char *terminal = report_terminal(results);
    g_autoptr(GString) csv = csv_render(results);
    g_autoptr(GString) page = page_render(results);
    cr_assert(g_utf8_validate(terminal, -1, NULL));
    cr_assert(!strstr(csv->str, "nan") && !strstr(csv->str, "inf"), "%s", csv->str);
    cr_assert(!strstr(page->str, "x=''") && !strstr(page->str, "width=''"), "a mark has no place");
}

static void put(json_t *parent, const char *key, json_t *value)
{
    if (key)
        json_object_set(parent, key, value);
    else
        json_array_set(parent, 0, value);
}

static void spoil_members(json_t *record, json_t *parent);

// Without a key, it is the first item of a list that is spoiled.
static void spoil(json_t *record, json_t *parent, const char *key, json_t *value)
{
    json_auto_t *original = json_incref(value);
    for (size_t i = 0; i < G_N_ELEMENTS(ODD_VALUES); i++) {
        json_auto_t *odd = json_loads(ODD_VALUES[i], JSON_DECODE_ANY, NULL);
        put(parent, key, odd);
        expect_report_or_refusal(record);
    }
    put(parent, key, original);
    spoil_members(record, original);
}

static void spoil_members(json_t *record, json_t *parent)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(parent, key, value)
        spoil(record, parent, key, value);
    if (json_array_size(parent) > 0)
        spoil(record, parent, NULL, json_array_get(parent, 0));
}

Test(results_reader, any_value_in_any_field_gives_a_report_or_a_refusal)
{
    json_auto_t *record = fixture_record("run");
    json_t *entry = fixture_case(record, "histogram/count/vulkan/tuned/u32/1024", 1);
    fixture_set(entry, "preview", "s", "p");
    fixture_set(entry, "steps", "[{ss si}]", "shader", "s", "count", 2);
    fixture_set(json_object_get(entry, "parameters"), "range", "[ii]", 0, 2);
    fixture_case(record, "histogram/count/vulkan/textbook/u32/1024", 2);
    fixture_case(record, "histogram/count/cpu/tuned/u32/1024", 3);
    fixture_case(record, "histogram/count/vulkan/tuned/u32/1024/dist=constant", 4);
    fixture_ceiling(record, "vulkan", "copy", 8192, 0.5);
    fixture_set(record, "previews", "{s{si si s[ii]}}", "p", "width", 2, "height", 1, "values", 1,
                2);
    fixture_set(record, "shaders", "{ss}", "s", "#include \"");
    fixture_set(entry, "sources", "[s]", "whole");
    fixture_set(record, "sources", "{s{s[s]}}", "whole", "pieces", "piece");
    fixture_set(record, "pieces", "{ss}", "piece", "#version 450");
    fixture_set(record, "probes", "[{ss ss ss}]", "backend", "cpu", "name", "n", "answer", "a");
    fixture_drift(record);
    fixture_set(record, "notes", "[s]", "A note.");
    spoil_members(record, record);
}

Test(results_reader, only_cases_that_passed_or_went_unchecked_keep_timings)
{
    for (Status status = 0; status < STATUS_COUNT; status++) {
        json_t *record = fixture_record("run");
        fixture_set(fixture_case(record, "map/copy/cpu/tuned/u32/8", 1), "status", "s",
                    STATUS_NAMES[status]);
        g_autoptr(Results) results = fixture_results(record);
        cr_expect_eq(result_is_timed(first_testbed(results)->cases->pdata[0]),
                     status == STATUS_PASS || status == STATUS_UNCHECKED);
    }
}
