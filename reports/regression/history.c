// Gathers the readings into trends, and finds the events in each.
#include "reports/regression/history_model.h"
#include "reports/regression/steps.h"

#include <fnmatch.h>
#include <math.h>

enum { SHORTEST_ABBREVIATION = 4 };

static void run_clear(void *run)
{
    g_array_unref(((HistoryRun *)run)->readings);
}

static void trend_clear(void *trend)
{
    g_ptr_array_unref(((Trend *)trend)->readings);
}

static const Reading *last_reading(const Trend *trend)
{
    return trend->readings->pdata[trend->readings->len - 1];
}

// While the runs are read in order. A key is the host and the id, then the device, and then the
// conditions. A shorter one gives the Trend that last had a reading with those parts.
typedef struct {
    GHashTable *trends;
    GString *key;
} Index;

static Trend *look_up(const Index *index, const char *first_part, const char *second_part)
{
    if (first_part)
        g_string_assign(index->key, first_part);
    g_string_append(g_string_append_c(index->key, '\t'), second_part);
    return g_hash_table_lookup(index->trends, index->key->str);
}

// A case that has no times says too little to start a trend of its own, so it joins the last.
static void file_reading(History *history, const Index *index, const Reading *reading)
{
    const char *device = reading->run->devices[technique_api(reading->technique)];
    const char *parts[] = {reading->id, device ? device : "", reading->conditions};
    Trend *found[G_N_ELEMENTS(parts)];
    size_t lengths[G_N_ELEMENTS(parts)];
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        found[i] = look_up(index, i == 0 ? reading->run->host : NULL, parts[i]);
        lengths[i] = index->key->len;
    }
    if (!*reading->conditions) {
        if (found[device != NULL])
            g_ptr_array_add(found[device != NULL]->readings, (void *)reading);
        return;
    }
    Trend *trend = found[2];
    if (!trend) {
        trend = store_alloc(history->store, 1, sizeof *trend);
        *trend = (Trend){reading->id, reading->run->host, parts[1], g_ptr_array_new()};
        g_ptr_array_add(history->trends, trend);
    }
    g_ptr_array_add(trend->readings, (void *)reading);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (found[i] != trend)
            g_hash_table_insert(index->trends, g_strndup(index->key->str, lengths[i]), trend);
}

static bool commit_matches(const char *commit, const char *given)
{
    return g_str_equal(commit, given) ||
           (strlen(given) >= SHORTEST_ABBREVIATION && g_str_has_prefix(commit, given));
}

// The run in the event's range that the acceptance names, or NULL.
static const HistoryRun *covered_run(const History *history, const Event *event,
                                     Acceptance acceptance)
{
    if (fnmatch(acceptance.glob, event->trend->id, 0) != 0)
        return NULL;
    for (unsigned i = event->last_before->number + 1; i <= event->first_after->number; i++) {
        const HistoryRun *run = history->runs->pdata[i];
        if (commit_matches(run->commit, acceptance.commit))
            return run;
    }
    return NULL;
}

static void add_event(History *history, Event event)
{
    for (unsigned i = 0; i < history->acceptances->len && event.state == EVENT_OPEN; i++) {
        Acceptance acceptance = g_array_index(history->acceptances, Acceptance, i);
        if (covered_run(history, &event, acceptance)) {
            event.state = EVENT_ACCEPTED;
            event.note = *acceptance.reason ? acceptance.reason : event.note;
        }
    }
    g_array_append_val(history->events, event);
}

static const char *what_else_changed(Store *store, const Reading *before, const Reading *after)
{
    DeviceApi api = technique_api(after->technique);
    const char *driver = after->run->drivers[api];
    if (driver && g_strcmp0(before->run->drivers[api], driver) != 0)
        return store_printf(store, "the driver became %s", driver);
    return g_str_equal(before->plan_hash, after->plan_hash) ? "" : "the plan changed";
}

// A slowdown is undone once any later level is back within the threshold of the one before it.
static EventState step_state(const LevelStep *steps, size_t count, double threshold)
{
    if (steps->change.verdict == VERDICT_FASTER)
        return EVENT_WELCOME;
    for (size_t i = 1; i < count; i++)
        if (steps[i].after - steps->before <= log1p(threshold))
            return EVENT_UNDONE;
    return EVENT_OPEN;
}

static void find_steps(History *history, const Trend *trend, GatePhase phase)
{
    g_autofree const Reading **timed = g_new(const Reading *, trend->readings->len);
    g_autofree double *log_times = g_new(double, trend->readings->len);
    size_t count = 0;
    for (unsigned i = 0; i < trend->readings->len; i++) {
        timed[count] = trend->readings->pdata[i];
        log_times[count] = log(timed[count]->ms[phase]);
        count += isnan(log_times[count]) ? 0 : 1;
    }
    GateRules rules = history->rules;
    g_autoptr(GArray) steps = steps_find(
        log_times, count, gate_alpha(rules, phase, history->trends->len), rules.threshold);
    for (unsigned i = 0; i < steps->len; i++) {
        const LevelStep *step = &g_array_index(steps, LevelStep, i);
        const Reading *before = timed[step->earliest - 1];
        const Reading *after = timed[step->latest];
        add_event(history,
                  (Event){trend,
                          step->change.verdict == VERDICT_FASTER ? EVENT_FASTER : EVENT_SLOWER,
                          step_state(step, steps->len - i, rules.threshold), before->run,
                          after->run, what_else_changed(history->store, before, after), phase,
                          step->change, timed[step->at]->run, exp(step->before), exp(step->after)});
    }
}

// A case that was skipped for time is still there, and has not failed.
static bool is_well(const Reading *reading)
{
    return status_is_accepted(reading->status) || reading->status == STATUS_SKIPPED;
}

static void find_breakage(History *history, const Trend *trend)
{
    const Reading *const *readings = (const Reading *const *)trend->readings->pdata;
    unsigned first_bad = trend->readings->len;
    while (first_bad > 0 && !is_well(readings[first_bad - 1]))
        first_bad--;
    if (first_bad > 0 && first_bad < trend->readings->len)
        add_event(history,
                  (Event){trend, EVENT_BROKEN, EVENT_OPEN, readings[first_bad - 1]->run,
                          readings[first_bad]->run, status_name(last_reading(trend)->status)});
}

// Shards of one commit may come as several runs, so only a later commit can lack a case.
static void find_absence(History *history, const Trend *trend, const HistoryRun *latest)
{
    const HistoryRun *last = last_reading(trend)->run;
    if (!is_well(last_reading(trend)) || g_str_equal(last->commit, latest->commit))
        return;
    HistoryRun **next = (HistoryRun **)history->runs->pdata + last->number;
    while (g_str_equal((*next)->commit, last->commit) || !g_str_equal((*next)->host, last->host))
        next++;
    add_event(history, (Event){trend, EVENT_MISSING, EVENT_OPEN, last, *next, ""});
}

static void find_events(History *history)
{
    g_autoptr(GHashTable) trends = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) latest = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) key = g_string_new(NULL);
    Index index = {trends, key};
    for (unsigned i = 0; i < history->runs->len; i++) {
        HistoryRun *run = history->runs->pdata[i];
        run->number = i;
        g_hash_table_insert(latest, (char *)run->host, run);
        for (unsigned j = 0; j < run->readings->len; j++)
            file_reading(history, &index, &g_array_index(run->readings, Reading, j));
    }
    for (unsigned i = 0; i < history->trends->len; i++) {
        const Trend *trend = history->trends->pdata[i];
        for (GatePhase phase = 0; phase < PHASE_COUNT; phase++)
            if (gate_holds(history->rules, phase))
                find_steps(history, trend, phase);
        // A case that moved to another device or input lives on in another trend.
        if (look_up(&index, trend->host, trend->id) == trend)
            find_absence(history, trend, g_hash_table_lookup(latest, trend->host));
        if (look_up(&index, NULL, trend->device) == trend)
            find_breakage(history, trend);
    }
}

History *history_load(const char *folder, GateRules rules, GError **error)
{
    g_autoptr(History) history = g_new(History, 1);
    *history = (History){g_strdup(folder),
                         rules,
                         store_new(),
                         g_ptr_array_new_with_free_func(run_clear),
                         g_array_new(false, false, sizeof(Acceptance)),
                         g_ptr_array_new_with_free_func(trend_clear),
                         g_array_new(false, false, sizeof(Event))};
    if (!history_read_files(history, error))
        return NULL;
    find_events(history);
    return g_steal_pointer(&history);
}

void history_free(History *history)
{
    g_array_unref(history->events);
    g_ptr_array_unref(history->trends);
    g_array_unref(history->acceptances);
    g_ptr_array_unref(history->runs);
    store_free(history->store);
    g_free(history->folder);
    g_free(history);
}

size_t history_regressions(const History *history)
{
    size_t count = 0;
    for (unsigned i = 0; i < history->events->len; i++)
        count += g_array_index(history->events, Event, i).state == EVENT_OPEN;
    return count;
}

size_t history_accept(const History *history, const char *commit, const char *glob,
                      const char *reason, GError **error)
{
    Store *store = history->store;
    Acceptance acceptance = {store_line(store, commit), store_line(store, glob),
                             store_line(store, reason)};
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
