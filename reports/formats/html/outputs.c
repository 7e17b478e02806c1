// A preview of each problem's output.
#include "reports/formats/html/page.h"

enum { MAX_PREVIEWS_OF_OP = 3 };

// The largest output that did not fail, and a GPU's rather than the baseline's.
static const Result *best_output(const ProblemGroup *problem)
{
    const Result *best = NULL;
    for (EACH(const Result, result, problem->cases))
        if (status_is_accepted(result->outcome.status) && result->outcome.preview &&
            (!best || best->key.backend == BACKEND_CPU || result->key.backend != BACKEND_CPU))
            best = result;
    return best;
}

void html_outputs(GString *html, const Testbed *testbed)
{
    g_autoptr(GHashTable) drawn = g_hash_table_new(NULL, NULL);
    const Result *last = NULL;
    unsigned shown = 0;
    for (EACH(const ProblemGroup, problem, testbed->problems)) {
        const Result *result = best_output(problem);
        // However its steps are submitted, a problem ends in one picture.
        if (!result || !g_hash_table_add(drawn, (void *)result->outcome.preview))
            continue;
        if (!last)
            g_string_append(html, "<div class='figures'>");
        bool same_op = last && g_str_equal(last->key.workload, result->key.workload) &&
                       g_str_equal(last->key.op, result->key.op);
        shown = same_op ? shown + 1 : 1;
        last = result;
        if (shown <= MAX_PREVIEWS_OF_OP)
            html_preview(html, result);
    }
    if (last)
        g_string_append(html, "</div>");
}
