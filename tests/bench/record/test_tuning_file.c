#include "bench/record/tuning_file.h"
#include "tests/support/cases.h"
#include "tests/support/folder.h"

TestSuite(tuning, .init = enter_empty_folder, .fini = remove_folder);

#define CELL(name, entry) "{'format': 1, 'cells': {'" name "': " entry "}}"

static TuningFile *load(const char *with_single_quotes, Arena *arena, GError **error)
{
    g_autofree char *text = g_strdelimit(g_strdup(with_single_quotes), "'", '"');
    return tuning_file_load(write_text("tuning.json", text), arena, error);
}

Test(tuning, replaces_only_the_algorithm_that_was_tuned)
{
    g_autoptr(Arena) arena = arena_new();
    const TuningFile *tuning =
        load(CELL("scan/vulkan",
                  "{'algorithm': 'wide', 'parameters': {'lanes': 128}, 'replaces': 'serial'}"),
             arena, NULL);
    g_autoptr(GArray) cases = run_cases("--workload scan --backend vulkan,cpu --size 1");
    const Case *tuned = case_at(cases, 1);
    const TuningEntry *entry = tuning_file_entry(tuning, tuned);
    cr_assert(entry);
    cr_expect_null(tuning_file_entry(tuning, case_at(cases, 0)));
    cr_expect_null(tuning_file_entry(tuning, case_at(cases, 2)));

    Choice choice = choice_of(variant_find(tuned->op, BACKEND_VULKAN, "serial"));
    tuning_apply(entry, tuned, &choice);
    cr_expect_str_eq(choice.variant->name, "wide");
    cr_expect_eq(build_knob(&(Build){.knobs = choice.knobs}, "lanes"), 128);

    choice = choice_of(variant_find(tuned->op, BACKEND_VULKAN, "lookback"));
    tuning_apply(entry, tuned, &choice);
    cr_expect_str_eq(choice.variant->name, "lookback");
}

Test(tuning, a_bad_file_is_refused_with_its_cause)
{
    static const char *const files[][2] = {
        {"{'format': 1,", "is not JSON (line 1"},
        {"[]", "not a tuning file"},
        {"{'format': 1, 'cases': []}", "not a tuning file"},
        {"{'format': 2, 'cells': {}}", "newer format 2"},
        {CELL("scan", "{}"), "workload/backend"},
        {CELL("scan/metal", "{}"), "unknown backend 'metal'"},
        {CELL("scan/fragment", "{'algorithm': 'wide'}"), "no algorithm called 'wide'"},
        {CELL("map/vulkan", "{'algorithm': 'api'}"), "no algorithm called 'api'"},
        {CELL("scan/vulkan", "{'algorithm': 'wide', 'parameters': {'lanes': 100}}"),
         "scan/vulkan: lanes is one of "},
        {CELL("scan/vulkan", "{'algorithm': 'wide', 'parameters': {'width': 1}}"),
         "no parameter called width"},
        {CELL("scan/vulkan", "{'algorithm': 'wide', 'parameters': [128]}"),
         "parameters should be an object"},
        {CELL("scan/vulkan", "{'algorithm': 'wide', 'replaces': 'serail'}"),
         "no algorithm called 'serail'"},
    };
    g_autoptr(Arena) arena = arena_new();
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        GError *error = NULL;
        cr_expect_null(load(files[i][0], arena, &error));
        expect_error(&error, files[i][1]);
    }
}
