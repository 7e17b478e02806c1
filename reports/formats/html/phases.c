// Where the time of a cold start goes, as bars on a log axis: phases differ a millionfold.
#include "reports/formats/html/page.h"
#include "reports/formats/html/plot.h"
#include "reports/sections/verdicts.h"

#include <math.h>

enum { LEFT = 72, RIGHT = PLOT_WIDTH - 50, LANE = 12, BAR_HEIGHT = 9, GAP = 7, PART_ROOM = 20 };

// Those of the chart in the order that they happen, and then what only the table has.
static const Phase SHOWN[] = {PHASE_CONTEXT, PHASE_COMPILE,  PHASE_ALLOC,
                              PHASE_UPLOAD,  PHASE_DISPATCH, PHASE_READBACK,
                              PHASE_DEVICE,  PHASE_SUBMIT,   PHASE_BATCHED};
static const char *const PARTS[] = {"Setup, once", "Every time"};
enum { PHASES_IN_PART = 3, DRAWN_PHASE_COUNT = G_N_ELEMENTS(PARTS) * PHASES_IN_PART };

static double cold_start_ms(const Result *result)
{
    double total = 0;
    for (const Phase *phase = SHOWN; phase < SHOWN + DRAWN_PHASE_COUNT; phase++)
        total += fmax(result->timing.ms[*phase].median, 0);
    return total;
}

static void draw_bar(GString *svg, const Axis *x, double y, const Result *result, Phase phase)
{
    double ms = result->timing.ms[phase].median;
    if (!(ms > 0))
        return;
    g_autofree char *tip =
        g_strdup_printf("%s\n%s: %s (%s of a cold start)", result->key.id, PHASE_NAMES[phase],
                        text_ms(ms).text, text_percent(ms / cold_start_ms(result)).text);
    double end = axis_place(x, ms);
    markup_add(svg, "<g class='%s'>", backend_names[result->key.backend]);
    plot_bar(svg, "phase", x->from, y - BAR_HEIGHT / 2.0, end - x->from, BAR_HEIGHT, tip);
    g_string_append(svg, "</g>");
    plot_label(svg, "start value", end + 4, y, text_ms(ms).text);
}

// Returns the height that they take.
static double draw_phases(GString *svg, const Axis *x, const GPtrArray *results)
{
    double y = 0;
    for (size_t i = 0; i < DRAWN_PHASE_COUNT; i++) {
        if (i % PHASES_IN_PART == 0) {
            plot_label(svg, "start part", 0, y + LANE / 2.0, PARTS[i / PHASES_IN_PART]);
            y += PART_ROOM;
        }
        plot_label(svg, "start name", 0, y + results->len * LANE / 2.0, PHASE_NAMES[SHOWN[i]]);
        for (EACH(const Result, result, results)) {
            draw_bar(svg, x, y + LANE / 2.0, result, SHOWN[i]);
            y += LANE;
        }
        y += GAP;
    }
    return y;
}

static void draw_chart(GString *html, const Ranking *ranking)
{
    Axis x = {.scale = SCALE_DECADES, .from = LEFT, .to = RIGHT, .title = "time (ms)"};
    g_autoptr(GPtrArray) timed = g_ptr_array_new();
    g_autoptr(GString) totals = g_string_new(NULL);
    BackendList backends = testbed_backends(ranking->group.cases[0]->testbed, ON_GPU);
    for (const BackendId *id = backends.ids; id < backends.ids + backends.count; id++) {
        const Result *result = ranking->best[*id];
        text_list_add(totals, ", ", "%s %s", backend_names[*id],
                      result_is_timed(result) ? text_ms(cold_start_ms(result)).text
                                              : result_absence(result));
        if (!result_is_timed(result))
            continue;
        g_ptr_array_add(timed, (Result *)result);
        for (const Phase *phase = SHOWN; phase < SHOWN + DRAWN_PHASE_COUNT; phase++) {
            axis_include(&x, result->timing.ms[*phase].median);
            axis_include(&x, result->timing.ms[*phase].median / 2); // so that each bar has a length
        }
    }
    if (timed->len == 0)
        return;
    g_autoptr(GString) bars = g_string_new(NULL);
    double height = draw_phases(bars, &x, timed);
    g_autofree char *size = g_strconcat("n = ", text_size(ranking->group.n).text, NULL);
    figure_open(html, ranking->problem->label, size);
    plot_open(html, height + PLOT_AXIS_ROOM, "Time by phase");
    plot_x_axis(html, &x, PART_ROOM, height);
    g_string_append(html, bars->str);
    plot_close(html, g_string_append_c(g_string_prepend(totals, "In all: "), '.')->str);
}

static void add_rows(Block *table, const Ranking *ranking)
{
    const char *label = ranking->problem->label;
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++) {
        const Result *result = ranking->best[backend];
        if (!result_is_timed(result))
            continue;
        table_add(table, TONE_PLAIN, "%s", label);
        label = "";
        table_add_backend(table, backend);
        for (const Phase *phase = SHOWN; phase < SHOWN + G_N_ELEMENTS(SHOWN); phase++)
            table_add(table, TONE_PLAIN, "%s", text_ms(result->timing.ms[*phase].median).text);
    }
}

void html_phases(GString *html, const Testbed *testbed)
{
    g_autoptr(GPtrArray) verdicts = shown_verdicts(testbed);
    if (verdicts->len == 0)
        return;
    g_string_append(html, "<div class='legend'>");
    BackendList backends = testbed_backends(testbed, ON_GPU);
    for (unsigned i = 0; i < backends.count; i++)
        html_backend(html, backends.ids[i]);
    g_string_append(html, "</div><div class='figures'>");
    g_autoptr(Document) numbers = document_new();
    const char *names[G_N_ELEMENTS(SHOWN) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(SHOWN); i++)
        names[i] = PHASE_NAMES[SHOWN[i]];
    Block *table = document_add_table(numbers, (const char *[]){"problem", "backend", NULL}, names);
    for (EACH(const Verdict, verdict, verdicts)) {
        draw_chart(html, &verdict->usual);
        add_rows(table, &verdict->usual);
    }
    document_add(numbers, BLOCK_CAPTION,
                 "The last three measure the dispatch again: by the device's timer, as the host's "
                 "time to submit it, and as one of many back to back.");
    g_string_append(html, "</div><details class='more'><summary>As a table</summary>");
    html_document(html, numbers);
    g_string_append(html, "</details>");
}
