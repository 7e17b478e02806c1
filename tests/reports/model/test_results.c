#include "reports/model/results.h"
#include "reports/model/text.h"

#include <criterion/criterion.h>

Test(results, status_names_go_both_ways)
{
    Status status = STATUS_PASS;
    cr_expect(name_find(STATUS_NAMES, "unsupported", &status) && status == STATUS_UNSUPPORTED);
    cr_expect_str_eq(STATUS_NAMES[STATUS_UNCHECKED], "unchecked");
    cr_expect_not(name_find(STATUS_NAMES, "Pass", &status));
    cr_expect_not(name_find(STATUS_NAMES, NULL, &status));
}

Test(results, each_process_has_one_vote_however_many_samples_it_took)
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
    g_autoptr(Arena) arena = arena_new();
    Timing timing = timing_of(list, arena);
    Estimate dispatch = timing.ms[PHASE_DISPATCH];
    cr_expect(dispatch.lo == 1 && dispatch.median == 2 && dispatch.hi == 3);
    cr_expect_eq(timing.samples, 9);
}
