// Finds what happened in each trend.
#include "reports/regression/history/model.h"
#include "reports/regression/history/steps.h"

#include <math.h>

// The runs whose median a jump is measured from.
enum { MAX_RUNS_BEFORE_JUMP = 5 };

// The readings of a trend that have a time for one phase.
typedef struct {
    const Trend *trend;
    Phase phase;
    const Reading **readings;
    double *log_times;
    size_t count;
} Times;

static void add_if_changed(GString *list, const char *what, const char *before, const char *after)
{
    if (after && *after && g_strcmp0(before, after) != 0)
        text_list_add(list, "; ", "the %s became %s", what, after);
}

// `note`, and then whatever else changed between the readings.
static const char *with_changes(Arena *arena, const char *note, const Reading *before,
                                const Reading *after)
{
    g_autoptr(GString) list = g_string_new(note);
    ApiId api = backend_api(after->backend);
    add_if_changed(list, "host", before->run->host, after->run->host);
    add_if_changed(list, "device", before->run->devices[api], after->run->devices[api]);
    add_if_changed(list, "driver", before->run->drivers[api], after->run->drivers[api]);
    if (list->len == 0 && !g_str_equal(before->plan_hash, after->plan_hash))
        g_string_append(list, "the plan changed");
    return arena_line(arena, list->str);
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

// `before` is NULL if the trend began that way.
static Event *add_event(History *history, const Trend *trend, EventKind kind,
                        const HistoryRun *before, const HistoryRun *after, const char *note)
{
    Event *event = arena_alloc(history->arena, 1, sizeof *event);
    *event = (Event){.trend = trend,
                     .kind = kind,
                     .state = kind == EVENT_NEW_SERIES ? EVENT_NOT_JUDGED : EVENT_OPEN,
                     .last_before = before,
                     .first_after = after,
                     .note = note};
    g_ptr_array_add(history->events, event);
    g_ptr_array_add(trend->events, event);
    return event;
}

static void add_step(History *history, const Times *times, const LevelStep *step, EventState state)
{
    const Reading *before = times->readings[step->earliest - 1];
    const Reading *after = times->readings[step->latest];
    EventKind kind = step->change.verdict == VERDICT_FASTER ? EVENT_FASTER : EVENT_SLOWER;
    Event *event = add_event(history, times->trend, kind, before->run, after->run,
                             with_changes(history->arena, "", before, after));
    event->state = state;
    event->phase = times->phase;
    event->change = step->change;
    event->likeliest = times->readings[step->at]->run;
    event->before_ms = exp(step->before);
    event->after_ms = exp(step->after);
}

// A rise past any noise that has held up to the latest run needs no level on either side. The
// last level that is known begins at `start`.
static void find_jump(History *history, const Times *times, size_t start)
{
    LevelStep jump = {0};
    double lowest_after = INFINITY;
    for (size_t at = times->count; at-- > start + 1;) {
        lowest_after = fmin(lowest_after, times->log_times[at]);
        size_t runs = MIN(at - start, MAX_RUNS_BEFORE_JUMP);
        double before = median_of(times->log_times + at - runs, runs);
        if (ratio_exceeds(exp(lowest_after - before), exp(before), BEYOND_NOISE_RATIO,
                          history->rules.threshold))
            jump = (LevelStep){.at = at, .earliest = at, .latest = at, .before = before};
    }
    if (jump.at == 0)
        return;
    jump.after = median_of(times->log_times + jump.at, times->count - jump.at);
    jump.change = (Change){
        .verdict = VERDICT_SLOWER, .ratio = exp(jump.after - jump.before), .lo = NAN, .hi = NAN};
    add_step(history, times, &jump, EVENT_OPEN);
}

static void find_steps(History *history, const Trend *trend, Phase phase)
{
    g_autofree const Reading **readings = g_new(const Reading *, trend->readings->len);
    g_autofree double *log_times = g_new(double, trend->readings->len);
    Times times = {.trend = trend, .phase = phase, .readings = readings, .log_times = log_times};
    for (EACH(const Reading, reading, trend->readings)) {
        readings[times.count] = reading;
        log_times[times.count] = log(reading->ms[phase]);
        times.count += isnan(log_times[times.count]) ? 0 : 1;
    }
    GateRules rules = history->rules;
    g_autoptr(GArray) steps = steps_find(
        log_times, times.count, gate_alpha(rules, phase, history->trends->len), rules.threshold);
    size_t last_level = 0;
    for (unsigned i = 0; i < steps->len; i++) {
        const LevelStep *step = &g_array_index(steps, LevelStep, i);
        add_step(history, &times, step, step_state(step, steps->len - i, rules.threshold));
        last_level = step->at;
    }
    find_jump(history, &times, last_level);
}

static void add_status_event(History *history, const Trend *trend, EventKind kind, const char *note,
                             const Reading *before, const Reading *after)
{
    add_event(history, trend, kind, before ? before->run : NULL, after->run,
              before ? with_changes(history->arena, note, before, after) : note);
}

// Looks at the readings since the case last passed. A skip neither breaks a case nor repairs it.
static void find_stop(History *history, const Trend *trend)
{
    const Reading *passed = NULL;
    const Reading *first_bad = NULL;
    const Reading *last_bad = NULL;
    double predicted_ms = NAN; // the latest
    unsigned next = trend->readings->len;
    for (; next > 0; next--) {
        const Reading *reading = trend_reading(trend, next - 1);
        if (status_is_accepted(reading->status)) {
            passed = reading;
            break;
        }
        predicted_ms = isnan(predicted_ms) ? reading->predicted_ms : predicted_ms;
        if (reading->status != STATUS_SKIPPED) {
            first_bad = reading;
            last_bad = last_bad ? last_bad : reading;
        }
    }
    if (first_bad)
        add_status_event(history, trend, EVENT_BROKEN, STATUS_NAMES[last_bad->status], passed,
                         first_bad);
    else if (passed && skip_shows_slowdown(predicted_ms, passed->ms[PHASE_DISPATCH],
                                           history->rules.threshold))
        add_status_event(history, trend, EVENT_SLOWER,
                         arena_printf(history->arena, "took %s, and is now skipped as too slow",
                                      text_ms(passed->ms[PHASE_DISPATCH]).text),
                         passed, trend_reading(trend, next));
}

// Shards of one commit may come as several runs, so only a later commit can lack a case.
static void find_absence(History *history, const Trend *trend, const HistoryRun *latest)
{
    Status status = last_reading(trend)->status;
    const HistoryRun *last = last_reading(trend)->run;
    bool broken = !status_is_accepted(status) && status != STATUS_SKIPPED;
    if (broken || g_str_equal(last->commit, latest->commit))
        return;
    HistoryRun **next = (HistoryRun **)history->runs->pdata + last->number;
    while (g_str_equal((*next)->commit, last->commit) ||
           !g_str_equal((*next)->first_host, last->first_host))
        next++;
    add_event(history, trend, EVENT_MISSING, last, *next, "");
}

static void add_new_series(History *history, const Trend *trend)
{
    const Trend *old = trend->replaces;
    bool other_input =
        *old->conditions && *trend->conditions && !g_str_equal(old->conditions, trend->conditions);
    add_status_event(history, trend, EVENT_NEW_SERIES,
                     other_input ? "the input or the cache's state changed" : "", last_reading(old),
                     trend_reading(trend, 0));
}

void history_find_events(History *history)
{
    g_autoptr(GHashTable) latest = g_hash_table_new(g_str_hash, g_str_equal);
    for (EACH(HistoryRun, run, history->runs))
        g_hash_table_insert(latest, (char *)run->first_host, run);
    for (EACH(const Trend, trend, history->trends)) {
        if (trend->replaces)
            add_new_series(history, trend);
        for (Phase phase = 0; phase < MAIN_PHASE_COUNT; phase++)
            if (gate_holds(history->rules, phase))
                find_steps(history, trend, phase);
        // A case that moved to another device or input lives on in another trend.
        if (trend->last_on_host)
            find_absence(history, trend,
                         g_hash_table_lookup(latest, last_reading(trend)->run->first_host));
        if (trend->last_on_device)
            find_stop(history, trend);
    }
}
