// One trend as a chart: a dot a run, a line at each level, and a mark at each step.
#include "reports/formats/formats.h"
#include "reports/formats/html/plot.h"
#include "reports/regression/history/model.h"

#include <math.h>

enum {
    CHART_HEIGHT = 200,
    LEFT = 50,
    RIGHT = PLOT_WIDTH - 6,
    TOP = 28,
    BOTTOM = CHART_HEIGHT - 26
};

enum { MIN_DOT = 4, MAX_DOT = 10 };

// The axis leaves out the slowest of the runs, so that a spike does not flatten the rest.
#define SHOWN_SHARE 0.98
#define HEADROOM 1.15

typedef struct {
    Axis x, y;
    Phase phase;
} Chart;

static double x_of(const Chart *chart, const HistoryRun *run)
{
    return axis_place(&chart->x, run->number);
}

// The script tells each dot's time, and its commit from the page's list of runs.
static void draw_dots(GString *svg, const Chart *chart, const Trend *trend)
{
    g_autoptr(GString) dots = g_string_new(NULL);
    g_autoptr(GString) times = g_string_new(NULL);
    for (EACH(const Reading, reading, trend->readings)) {
        double ms = reading->ms[chart->phase];
        if (isnan(ms))
            continue;
        path_add(dots, false, round(x_of(chart, reading->run)), round(axis_place(&chart->y, ms)));
        g_string_append(dots, "h0");
        text_list_add(times, ",", "%u:%s", reading->run->number, text_ms(ms).text);
    }
    unsigned room = (RIGHT - LEFT) / trend->readings->len;
    markup_add(svg, "<path class='dots runs' style='stroke-width:%u' d='%s' data-times='%s'/>",
               CLAMP(room, MIN_DOT, MAX_DOT), dots->str, times->str);
}

void html_runs(GString *html, const History *history)
{
    g_string_append(html, "<datalist id='runs'>");
    for (EACH(const HistoryRun, run, history->runs)) {
        g_autofree char *commit = short_commit(run);
        markup_add(html, "<option>commit %s, %s", commit, run->day);
    }
    g_string_append(html, "</datalist>");
}

static void draw_step(GString *svg, const Chart *chart, const Event *event)
{
    g_autofree char *range = event_range(event);
    g_autofree char *tip =
        g_strdup_printf("%s in %s\n%s to %s", text_change(event->change.ratio).text, range,
                        text_ms(event->before_ms).text, text_ms(event->after_ms).text);
    double left = x_of(chart, event->last_before) - 2;
    plot_bar(svg, event->state == EVENT_OPEN ? "step open" : "step", left, chart->y.to,
             x_of(chart, event->first_after) + 2 - left, chart->y.from - chart->y.to, tip);
}

static void draw_levels(GString *svg, const Chart *chart, const Trend *trend, double median_ms)
{
    g_autoptr(GString) line = g_string_new(NULL);
    double y = axis_place(&chart->y, median_ms);
    for (EACH(const Event, event, trend->events)) {
        if (!event->likeliest || event->phase != chart->phase)
            continue;
        draw_step(svg, chart, event);
        if (line->len == 0) {
            y = axis_place(&chart->y, event->before_ms);
            path_add(line, false, chart->x.from, y);
        }
        path_add(line, true, x_of(chart, event->likeliest), y);
        y = axis_place(&chart->y, event->after_ms);
        path_add(line, true, x_of(chart, event->likeliest), y);
    }
    if (line->len == 0)
        path_add(line, false, chart->x.from, y);
    path_add(line, true, chart->x.to, y);
    plot_path(svg, "level", line);
}

static void label_end(GString *svg, const Chart *chart, const char *class, const HistoryRun *run)
{
    g_autofree char *commit = short_commit(run);
    g_autofree char *label = g_strjoin(" ", run->day, commit, NULL);
    plot_label(svg, class, x_of(chart, run), chart->y.from + 14, label);
}

void html_trend(GString *html, const Trend *trend, Phase phase)
{
    g_autofree double *times = g_new(double, trend->readings->len);
    size_t count = 0;
    for (EACH(const Reading, reading, trend->readings))
        if (!isnan(reading->ms[phase]))
            times[count++] = reading->ms[phase];
    if (count == 0)
        return;
    g_autofree double *sorted = sorted_copy(times, count);
    double top_ms = sorted[(size_t)(SHOWN_SHARE * (double)count)];
    for (EACH(const Event, event, trend->events))
        if (event->phase == phase)
            top_ms = fmax(top_ms, fmax(event->before_ms, event->after_ms));

    const Reading *first = trend_reading(trend, 0);
    const HistoryRun *last = last_reading(trend)->run;
    g_autofree char *title = g_strconcat(PHASE_NAMES[phase], ", ms", NULL);
    Chart chart = {
        .x = {.lo = first->run->number, .hi = last->number, .from = LEFT, .to = RIGHT},
        .y = {.hi = HEADROOM * top_ms, .from = BOTTOM, .to = TOP, .title = title},
        .phase = phase,
    };
    g_autofree char *name = trend_name(trend);
    g_autofree char *anchor = trend_anchor(trend, phase);
    markup_add(html, "<figure class='card' id='%s'><h4><a href='#%s'>%s</a></h4>", anchor, anchor,
               name);
    plot_open(html, CHART_HEIGHT, "Time against runs, oldest first");
    plot_y_axis(html, &chart.y, &chart.x);
    label_end(html, &chart, "start", first->run);
    if (last != first->run)
        label_end(html, &chart, "end", last);
    markup_add(html, "<g class='%s'>", backend_names[first->backend]);
    draw_dots(html, &chart, trend);
    draw_levels(html, &chart, trend, sorted[count / 2]);
    g_string_append(html, "</g>");
    g_autofree char *caption = g_strdup_printf("%s run%s on %s; %s", text_count((double)count).text,
                                               text_plural(count), trend->device, trend->host);
    plot_close(html, caption);
}
