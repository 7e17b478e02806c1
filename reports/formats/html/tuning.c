// What tuning gains: each backend's textbook and tuned times, joined on a log axis.
#include "reports/formats/html/page.h"
#include "reports/formats/html/plot.h"
#include "reports/sections/verdicts.h"

#include <math.h>

enum { LEFT = PLOT_ROW_NAME_ROOM + 6, RIGHT = PLOT_WIDTH - 104 };

typedef struct {
    const Result *textbook, *tuned;
} VariantPair;

// Slow textbooks skip the larger sizes, so each backend has a size of its own.
static VariantPair largest_timed_pair(const ProblemGroup *problem, BackendId backend)
{
    VariantPair largest = {0};
    for (SizeGroup group = {0}; problem_next_size(problem, &group);) {
        VariantPair pair = {.textbook = size_group_variant(group, backend, "textbook"),
                            .tuned = size_group_variant(group, backend, "tuned")};
        if (result_is_timed(pair.textbook) && result_is_timed(pair.tuned))
            largest = pair;
    }
    return largest;
}

static void draw_pair(GString *svg, const Axis *x, double y, VariantPair pair)
{
    double textbook = axis_place(x, dispatch_ms(pair.textbook).median);
    double tuned = axis_place(x, dispatch_ms(pair.tuned).median);
    // Where the two would cover each other, one stands above the other.
    double rise = fabs(textbook - tuned) < PLOT_MARK_SIZE ? PLOT_MARK_SIZE / 2.0 : 0;
    g_autoptr(GString) link = g_string_new(NULL);
    path_add(link, false, textbook, y - rise);
    path_add(link, true, tuned, y + rise);
    plot_path(svg, "link", link);
    g_string_append(svg, "<g class='textbook'>");
    plot_point(svg, pair.textbook, textbook, y - rise);
    g_string_append(svg, "</g>");
    plot_point(svg, pair.tuned, tuned, y + rise);
    g_autofree char *gain =
        g_strdup_printf("%s at %s", ratio_or_tie(pair.textbook, pair.tuned).text,
                        text_size(pair.tuned->key.n).text);
    plot_label(svg, "end value", PLOT_WIDTH, y, gain);
}

static void draw_chart(GString *html, const ProblemGroup *problem)
{
    Axis x = {.scale = SCALE_DECADES, .from = LEFT, .to = RIGHT, .title = "dispatch (ms)"};
    BackendList rows = testbed_backends(problem_first_case(problem)->testbed, ON_GPU);
    VariantPair pairs[BACKEND_COUNT];
    for (unsigned row = 0; row < rows.count; row++) {
        VariantPair pair = pairs[row] = largest_timed_pair(problem, rows.ids[row]);
        if (pair.tuned) {
            axis_include(&x, dispatch_ms(pair.textbook).median);
            axis_include(&x, dispatch_ms(pair.tuned).median);
        }
    }
    if (x.hi == 0)
        return;
    figure_open(html, problem->label, "");
    plot_open_rows(html, &x, rows.count, "Textbook against tuned");
    for (unsigned row = 0; row < rows.count; row++) {
        double y = plot_row_open(html, row, rows.ids[row], NULL);
        if (pairs[row].tuned)
            draw_pair(html, &x, y, pairs[row]);
        else
            plot_label(html, "start", x.from + 6, y, "no size at which both were timed");
        g_string_append(html, "</g>");
    }
    plot_close(html, "");
}

void html_tuning(GString *html, const Testbed *testbed)
{
    g_autoptr(GPtrArray) verdicts = shown_verdicts(testbed);
    g_autoptr(GString) charts = g_string_new(NULL);
    for (EACH(const Verdict, verdict, verdicts))
        draw_chart(charts, verdict->usual.problem);
    if (charts->len > 0)
        g_string_append_printf(html, "<div class='figures gains'>%s</div>", charts->str);
}
