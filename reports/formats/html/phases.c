// Where the time of a cold start goes, as a stacked bar for each backend.
#include "reports/formats/html/page.h"
#include "reports/formats/html/plot.h"
#include "reports/sections/verdicts.h"

#include <math.h>

enum { LEFT = PLOT_ROW_NAME_ROOM, RIGHT = PLOT_WIDTH - 62, BAR_HEIGHT = 16 };

// Those of a bar in the order that they happen, and then what only the table has.
static const Phase SHOWN[] = {PHASE_CONTEXT, PHASE_COMPILE,  PHASE_ALLOC,
                              PHASE_UPLOAD,  PHASE_DISPATCH, PHASE_READBACK,
                              PHASE_DEVICE,  PHASE_SUBMIT,   PHASE_BATCHED};
enum { STACKED_PHASE_COUNT = 6 };

static void draw_stack(GString *svg, const Axis *x, double y, const Result *result)
{
    const Estimate *ms = result->timing.ms;
    double total = 0;
    for (const Phase *phase = SHOWN; phase < SHOWN + STACKED_PHASE_COUNT; phase++)
        total += fmax(ms[*phase].median, 0);
    double start = x->from;
    for (const Phase *phase = SHOWN; phase < SHOWN + STACKED_PHASE_COUNT; phase++) {
        double share = ms[*phase].median / total;
        if (!(share > 0))
            continue;
        g_autofree char *tip =
            g_strdup_printf("%s\n%s: %s (%s)", result->key.id, PHASE_NAMES[*phase],
                            text_ms(ms[*phase].median).text, text_percent(share).text);
        double width = share * (x->to - x->from);
        plot_bar(svg, PHASE_NAMES[*phase], start, y - BAR_HEIGHT / 2.0, width, BAR_HEIGHT, tip);
        start += width;
    }
    plot_label(svg, "end value", PLOT_WIDTH, y, text_ms(total).text);
}

static void draw_chart(GString *html, const Ranking *ranking)
{
    Axis x = {.hi = 100, .from = LEFT, .to = RIGHT, .title = "share of a cold start (%)"};
    BackendList rows = testbed_backends(ranking->group.cases[0]->testbed, ON_GPU);
    g_autofree char *size = g_strconcat("n = ", text_size(ranking->group.n).text, NULL);
    figure_open(html, ranking->problem->label, size);
    plot_open_rows(html, &x, rows.count, "Time by phase");
    for (unsigned row = 0; row < rows.count; row++) {
        const Result *result = ranking->best[rows.ids[row]];
        double y = plot_row_open(html, row, rows.ids[row]);
        if (result_is_timed(result))
            draw_stack(html, &x, y, result);
        else
            plot_label(html, "start", x.from + 6, y, result_absence(result));
        g_string_append(html, "</g>");
    }
    plot_close(html, "");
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
    for (const Phase *phase = SHOWN; phase < SHOWN + STACKED_PHASE_COUNT; phase++)
        markup_add(html, "<span><i class='key swatch %s'></i>%s</span>", PHASE_NAMES[*phase],
                   PHASE_NAMES[*phase]);
    g_string_append(html, "</div><div class='figures'>");
    g_autoptr(Document) numbers = document_new();
    const char *names[G_N_ELEMENTS(SHOWN) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(SHOWN); i++)
        names[i] = PHASE_NAMES[SHOWN[i]];
    Block *table = document_add_table(numbers, (const char *[]){"problem", "backend", NULL}, names);
    for (EACH(const Verdict, verdict, verdicts)) {
        if (verdict->usual.overall.winner)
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
