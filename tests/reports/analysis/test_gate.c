#include "reports/analysis/gate.h"
#include "tests/reports/fixture.h"

#include <criterion/criterion.h>

Test(gate, the_gate_overrides_the_status)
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
