// What a whole history comes to. The exit status and the headline both follow from it.
#include "reports/regression/history/model.h"
#include "reports/regression/history/steps.h"

#include <math.h>

// The trends that were timed at the latest commit. The CPU's count only where it is alone.
typedef struct {
    size_t timed;
    size_t compared;  // with an earlier run
    size_t too_short; // to show a step
    bool has_gpu;
    bool just_begun; // the history holds one commit, and no trend has ended
} Coverage;

static size_t timed_runs(const Trend *trend)
{
    size_t count = 0;
    for (EACH(const Reading, reading, trend->readings))
        count += isnan(reading->ms[PHASE_DISPATCH]) ? 0 : 1;
    return count;
}

static Coverage find_coverage(const History *history)
{
    Coverage coverage = {.just_begun = true};
    const HistoryRun *latest = history->runs->pdata[history->runs->len - 1];
    for (EACH(const HistoryRun, run, history->runs)) {
        coverage.just_begun &= g_str_equal(run->commit, latest->commit);
        for (EACH(const Reading, reading, run->readings))
            coverage.has_gpu |= reading->backend != BACKEND_CPU;
    }
    for (EACH(const Trend, trend, history->trends)) {
        const Reading *last = last_reading(trend);
        coverage.just_begun &= !trend->replaced;
        if (trend->replaced || !g_str_equal(last->run->commit, latest->commit) ||
            isnan(last->ms[PHASE_DISPATCH]) || (coverage.has_gpu && last->backend == BACKEND_CPU))
            continue;
        size_t runs = timed_runs(trend);
        coverage.timed++;
        coverage.compared += runs > 1;
        coverage.too_short += runs / 2 < MIN_LEVEL_RUNS;
    }
    return coverage;
}

size_t history_regressions(const History *history)
{
    size_t count = 0;
    for (EACH(const Event, event, history->events))
        count += event->state == EVENT_OPEN;
    return count;
}

// The first commit has only statuses to be judged by, and every history must get past it.
Judgement history_judgement(const History *history)
{
    if (history_regressions(history) > 0)
        return JUDGED_FAILED;
    Coverage coverage = find_coverage(history);
    return coverage.compared > 0 || (coverage.just_begun && coverage.timed > 0) ? JUDGED_PASSED
                                                                                : NOT_JUDGED;
}

void history_add_headline(Document *document, const History *history)
{
    Coverage coverage = find_coverage(history);
    size_t open = history_regressions(history);
    g_autofree char *scope =
        g_strdup_printf("%s series over %s run%s", text_count(history->trends->len).text,
                        text_count(history->runs->len).text, text_plural(history->runs->len));
    if (open > 0)
        document_add(document, BLOCK_HEADING, "%s open regression%s in %s",
                     text_count((double)open).text, text_plural(open), scope);
    else if (history_judgement(history) == NOT_JUDGED)
        document_add(
            document, BLOCK_HEADING,
            "Not judged, as the latest commit has no %stime with an earlier one to compare: %s",
            coverage.has_gpu ? "GPU " : "", scope);
    else if (coverage.compared == 0)
        document_add(document, BLOCK_HEADING,
                     "No open failure in %s; times are judged from the second run", scope);
    else if (coverage.too_short > 0)
        document_add(document, BLOCK_HEADING,
                     "No open regression in %s; too few runs in %s to show a step under %s", scope,
                     text_count((double)coverage.too_short).text,
                     text_ratio(BEYOND_NOISE_RATIO).text);
    else
        document_add(document, BLOCK_HEADING, "No open regressions in %s", scope);
}
