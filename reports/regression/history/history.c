// Loads a history, and applies and adds acceptances.
#include "reports/regression/history/history.h"

#include "reports/regression/history/model.h"

#include <fnmatch.h>

enum { MIN_ABBREVIATION = 4 };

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
    for (EACH(const Acceptance, acceptance, history->acceptances)) {
        if (event->state == EVENT_OPEN && covered_run(history, event, *acceptance)) {
            event->state = EVENT_ACCEPTED;
            event->note = *acceptance->reason ? acceptance->reason : event->note;
        }
    }
}

History *history_load(const char *folder, GateRules rules, GError **error)
{
    Arena *arena = arena_new();
    g_autoptr(History) history = arena_alloc(arena, 1, sizeof *history);
    *history = (History){.folder = arena_take(arena, g_strdup(folder)),
                         .rules = rules,
                         .arena = arena,
                         .runs = arena_list(arena),
                         .acceptances = arena_list(arena),
                         .trends = arena_list(arena),
                         .events = arena_list(arena)};
    if (!history_read_files(history, error))
        return NULL;
    history_follow_upgrades(history);
    history_find_trends(history);
    history_find_events(history);
    for (EACH(Event, event, history->events))
        apply_acceptances(history, event);
    return g_steal_pointer(&history);
}

void history_free(History *history)
{
    arena_free(history->arena);
}

size_t history_accept(const History *history, const char *commit, const char *glob,
                      const char *reason, GError **error)
{
    Arena *arena = history->arena;
    Acceptance acceptance = {.commit = arena_line(arena, commit),
                             .glob = arena_line(arena, glob),
                             .reason = arena_line(arena, reason)};
    size_t count = 0;
    for (EACH(const Event, event, history->events)) {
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
