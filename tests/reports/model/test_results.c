#include "reports/analysis/gate.h"
#include "reports/model/text.h"
#include "tests/reports/fixture.h"

#include <criterion/criterion.h>

Test(model, status_names_go_both_ways)
{
    Status status = STATUS_PASS;
    cr_expect(name_find(STATUS_NAMES, "unsupported", &status) && status == STATUS_UNSUPPORTED);
    cr_expect_str_eq(STATUS_NAMES[STATUS_UNCHECKED], "unchecked");
    cr_expect_not(name_find(STATUS_NAMES, "Pass", &status));
    cr_expect_not(name_find(STATUS_NAMES, NULL, &status));
}

Test(model, the_gate_overrides_the_status)
{
    static const struct {
        const char *status, *gate;
        size_t failures;
    } known[] = {
        {"pass", "", 0},
        {"fail", "", 1},
        {"error", "", 1},
        {"crash", "", 1},
        {"timeout", "", 1},
        {"flake", "", 1},
        {"unsupported", "", 0},
        {"skipped", "", 0},
        {"unchecked", "", 0},
        {"fail", "expected-failure", 0},
        {"flake", "known-flake", 0},
        {"pass", "unexpected-pass", 1},
        {"skipped", "required", 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        json_t *record = fixture_record("check");
        fixture_set(fixture_untimed(record, "map/copy/cpu/tuned/u32/8", known[i].status), "gate",
                    "s", known[i].gate);
        g_autoptr(Results) results = fixture_results(record);
        cr_expect_eq(results_judgement(results) == JUDGED_FAILED, known[i].failures, "row %zu", i);
    }
}

Test(model, each_process_has_one_vote_however_many_samples_it_took)
{
    const Round rounds[] = {
        {.samples[PHASE_DISPATCH] = {(double[]){1, 1, 1, 1, 1, 1, 1}, 7}},
        {.samples[PHASE_DISPATCH] = {(double[]){2}, 1}},
        {.samples[PHASE_DISPATCH] = {(double[]){3}, 1}},
        {.samples[PHASE_UPLOAD] = {(double[]){9}, 1}},
    };
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(rounds); i++)
        g_ptr_array_add(list, (Round *)&rounds[i]);
    Timing timing = timing_of(list);
    Estimate dispatch = timing.ms[PHASE_DISPATCH];
    cr_expect(dispatch.lo == 1 && dispatch.median == 2 && dispatch.hi == 3);
    cr_expect_eq(timing.samples, 9);
}
