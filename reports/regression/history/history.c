// Loads a history, and applies and adds acceptances.
#include "reports/regression/history/history.h"

#include "reports/regression/history/events.h"
#include "reports/regression/history/files.h"
#include "reports/regression/history/trends.h"
#include "reports/regression/history/upgrades.h"

#include <fnmatch.h>

enum { MIN_ABBREVIATION = 4 };

static void run_clear(void *run)
{
    g_array_unref(((HistoryRun *)run)->readings);
}

static void trend_clear(void *trend)
{
    g_ptr_array_unref(((Trend *)trend)->readings);
}

static bool commit_matches(const char *commit, const char *given)
{
    return g_str_equal(commit, given) ||
           (strlen(given) >= MIN_ABBREVIATION && g_str_has_prefix(commit, given));
}

// The run in the event's range that the acceptance names, or NULL.
static const HistoryRun *covered_run(const History *history, const Event *event,
                                     Acceptance acceptance)
{
    if (fnmatch(acceptance.glob, event->trend->id, 0) != 0)
        return NULL;
    unsigned first =
        event->last_before ? event->last_before->number + 1 : event->first_after->number;
    for (unsigned i = first; i <= event->first_after->number; i++) {
        const HistoryRun *run = history->runs->pdata[i];
        if (commit_matches(run->commit, acceptance.commit))
            return run;
    }
    return NULL;
}

static void apply_acceptances(const History *history, Event *event)
{
    for (unsigned i = 0; i < history->acceptances->len && event->state == EVENT_OPEN; i++) {
        Acceptance acceptance = g_array_index(history->acceptances, Acceptance, i);
        if (covered_run(history, event, acceptance)) {
            event->state = EVENT_ACCEPTED;
            event->note = *acceptance.reason ? acceptance.reason : event->note;
        }
    }
}

History *history_load(const char *folder, GateRules rules, GError **error)
{
    g_autoptr(History) history = g_new(History, 1);
    *history = (History){.folder = g_strdup(folder),
                         .rules = rules,
                         .arena = arena_new(),
                         .runs = g_ptr_array_new_with_free_func(run_clear),
                         .acceptances = g_array_new(false, false, sizeof(Acceptance)),
                         .trends = g_ptr_array_new_with_free_func(trend_clear),
                         .events = g_array_new(false, false, sizeof(Event))};
    if (!history_read_files(history, error))
        return NULL;
    history_follow_upgrades(history);
    history_find_trends(history);
    history_find_events(history);
    for (unsigned i = 0; i < history->events->len; i++)
        apply_acceptances(history, &g_array_index(history->events, Event, i));
    return g_steal_pointer(&history);
}

void history_free(History *history)
{
    g_array_unref(history->events);
    g_ptr_array_unref(history->trends);
    g_array_unref(history->acceptances);
    g_ptr_array_unref(history->runs);
    arena_free(history->arena);
    g_free(history->folder);
    g_free(history);
}

size_t history_accept(const History *history, const char *commit, const char *glob,
                      const char *reason, GError **error)
{
    Arena *arena = history->arena;
    Acceptance acceptance = {.commit = arena_line(arena, commit),
                             .glob = arena_line(arena, glob),
                             .reason = arena_line(arena, reason)};
    size_t count = 0;
    for (unsigned i = 0; i < history->events->len; i++) {
        const Event *event = &g_array_index(history->events, Event, i);
        const HistoryRun *run =
            event->state == EVENT_OPEN ? covered_run(history, event, acceptance) : NULL;
        // In full, since an abbreviation could come to match a later commit.
        acceptance.commit = run ? run->commit : acceptance.commit;
        count += run != NULL;
    }
    if (count == 0)
        g_set_error(error, RESULTS_ERROR, RESULTS_ERROR_MALFORMED,
                    "no open regression of %s lies at commit %s; `history check` lists them, each "
                    "with a range whose last commit will do",
                    acceptance.glob, acceptance.commit);
    return count > 0 && history_write_acceptance(history->folder, acceptance, error) ? count : 0;
}
