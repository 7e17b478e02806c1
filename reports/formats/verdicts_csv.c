#include "reports/analysis/ranking.h"
#include "reports/formats/formats.h"

static void append_pairs(GString *csv, const char *problem, const Ranking *ranking)
{
    for (BackendId a = 0; a < BACKEND_COUNT; a++) {
        for (BackendId b = a + 1; b < BACKEND_COUNT; b++) {
            Change change = ranking->pairs[a][b];
            if (change.count == 0)
                continue;
            csv_append_field(csv, problem);
            g_string_append_printf(
                csv, ",%" G_GUINT64_FORMAT ",%s,%s,%s,%s,%s,%s\r\n", ranking->group.n,
                backend_names[a], backend_names[b], csv_number(change.ratio).text,
                csv_number(change.lo).text, csv_number(change.hi).text,
                change.verdict == VERDICT_SAME ? "tie" : VERDICT_NAMES[change.verdict]);
        }
    }
}

static void append_testbed(GString *csv, const Testbed *testbed, bool is_one_of_several)
{
    for (EACH(const ProblemGroup, problem, testbed->problems)) {
        g_autofree char *label =
            is_one_of_several ? g_strdup_printf("testbed %u: %s", testbed->number, problem->label)
                              : g_strdup(problem->label);
        for (SizeGroup group = {0};
             !problem_is_transfer(problem) && problem_next_size(problem, &group);) {
            Ranking ranking = ranking_at(problem, group.n, SITUATION_RESIDENT);
            append_pairs(csv, label, &ranking);
        }
    }
}

GString *verdicts_render(const Results *results)
{
    GString *csv = NULL;
    for (EACH(const Testbed, testbed, results->testbeds)) {
        if (testbed->is_check)
            continue;
        csv = csv ? csv : g_string_new("problem,n,a,b,ratio,ratio_lo,ratio_hi,verdict\r\n");
        append_testbed(csv, testbed, results->testbeds->len > 1);
    }
    return csv;
}
