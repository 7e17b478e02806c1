// Throughput against size on log axes, one chart for each problem.
#include "reports/analysis/ranking.h"
#include "reports/formats/html/page.h"
#include "reports/formats/html/plot.h"

#include <math.h>

enum { HEIGHT = 320, LEFT = 52, RIGHT = PLOT_WIDTH - 22, TOP = 28 };
enum { MAX_CHARTS = 30, MAX_VARIANTS = 12, MAX_MARKED_SIZES = 16, MAX_ROWS = 48 };
enum { ROW_NAME_ROOM = 140, ROW_VALUE_ROOM = 66 };

typedef struct {
    double x, y;
} Point;

typedef struct {
    GString *svg;
    const ProblemGroup *problem;
    Axis x, y;
    size_t sizes;
    GArray *marks;    // of Point: where those so far stand
    GString *missing; // what could not be drawn, in words
} Chart;

static double throughput_at(const Result *result, double ms)
{
    return result->gelem_per_s * dispatch_ms(result).median / ms;
}

// The throughput if the work were no more than the GPU's fastest copy of the same bytes.
static double copy_ceiling(SizeGroup group)
{
    double ceiling = NAN;
    for (size_t i = 0; i < group.count; i++)
        if (group.cases[i]->key.backend != BACKEND_CPU)
            ceiling = fmax(ceiling, throughput_at(group.cases[i], group.cases[i]->copy_ms));
    return ceiling;
}

// Lines pass through every size, but more marks than this would hide them.
static bool is_marked(const Chart *chart, size_t size_index)
{
    return size_index % (chart->sizes / (MAX_MARKED_SIZES + 1) + 1) == 0;
}

static void draw_ceiling(const Chart *chart)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GString) marks = g_string_new(NULL);
    size_t index = 0;
    for (SizeGroup group = {0}; problem_next_size(chart->problem, &group); index++) {
        double ceiling = copy_ceiling(group);
        if (isnan(ceiling))
            continue;
        double x = axis_place(&chart->x, (double)group.n);
        double y = axis_place(&chart->y, ceiling);
        path_add(line, line->len > 0, x, y);
        g_autofree char *tip =
            g_strdup_printf("copy ceiling at %s\n%s Gelem/s", text_size(group.n).text,
                            text_number(ceiling, 3).text);
        if (is_marked(chart, index))
            plot_bar(marks, "ceiling-mark", x - 5, y - 1.5, 10, 3, tip);
    }
    plot_path(chart->svg, "ceiling", line);
    g_string_append(chart->svg, marks->str);
}

static double distance_to_marks(const Chart *chart, Point point)
{
    double least = INFINITY;
    for (unsigned i = 0; i < chart->marks->len; i++) {
        Point mark = g_array_index(chart->marks, Point, i);
        least = fmin(least, fmax(fabs(mark.x - point.x), fabs(mark.y - point.y)));
    }
    return least;
}

// Moves a mark sideways until it covers no other, or failing that to where it covers least. It
// stays nearer to its own size than to the next.
static Point find_room(const Chart *chart, Point wanted)
{
    double reach =
        (chart->x.to - chart->x.from) / 2 / (double)MIN(chart->sizes - 1, MAX_MARKED_SIZES);
    Point best = wanted;
    for (int shift = 1; shift <= reach && distance_to_marks(chart, best) < PLOT_MARK_SIZE;
         shift = shift > 0 ? -shift : 1 - shift) {
        Point tried = {wanted.x + shift, wanted.y};
        if (tried.x >= LEFT - 1 && tried.x <= PLOT_WIDTH - PLOT_MARK_SIZE / 2.0 &&
            distance_to_marks(chart, tried) > distance_to_marks(chart, best))
            best = tried;
    }
    g_array_append_val(chart->marks, best);
    return best;
}

static void draw_point(const Chart *chart, const Result *result, Point at, GString *whiskers,
                       GString *points)
{
    Estimate ms = dispatch_ms(result);
    path_add(whiskers, false, at.x, axis_place(&chart->y, throughput_at(result, ms.lo)));
    path_add(whiskers, true, at.x, axis_place(&chart->y, throughput_at(result, ms.hi)));
    plot_point(points, result, at.x, at.y);
}

// Neighbouring sizes that have no timing, for the same reason.
typedef struct {
    const Result *first, *last;
} Gap;

static void close_gap(const Chart *chart, Gap *gap)
{
    if (!gap->first)
        return;
    const GPtrArray *cases = chart->problem->cases;
    bool is_range = gap->last != gap->first;
    text_list_add(chart->missing, "; ", "%s %s %s %s %s", backend_names[gap->first->key.backend],
                  gap->first->key.variant, result_absence(gap->first), is_range ? "from" : "at",
                  text_size(gap->first->key.n).text);
    if (is_range && gap->last->key.n < ((const Result *)cases->pdata[cases->len - 1])->key.n)
        g_string_append_printf(chart->missing, " to %s", text_size(gap->last->key.n).text);
    *gap = (Gap){0};
}

static size_t timed_sizes(const ProblemGroup *problem, BackendId backend, const char *variant)
{
    size_t count = 0;
    for (SizeGroup group = {0}; problem_next_size(problem, &group);)
        count += result_is_timed(size_group_variant(group, backend, variant));
    return count;
}

// The marks of other variants show only when pointed at, unless there is no line to stand for them.
static void draw_series(const Chart *chart, BackendId backend, const char *variant, bool is_main)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GString) whiskers = g_string_new(NULL);
    g_autoptr(GString) points = g_string_new(NULL);
    bool shows_marks = is_main || timed_sizes(chart->problem, backend, variant) < 2;
    Gap gap = {0};
    size_t index = 0;
    for (SizeGroup group = {0}; problem_next_size(chart->problem, &group); index++) {
        const Result *result = size_group_variant(group, backend, variant);
        if (result_is_timed(result)) {
            Point at = {axis_place(&chart->x, (double)group.n),
                        axis_place(&chart->y, result->gelem_per_s)};
            path_add(line, line->len > 0 && !gap.first, at.x, at.y);
            if (is_marked(chart, index))
                draw_point(chart, result, shows_marks ? find_room(chart, at) : at, whiskers,
                           points);
            close_gap(chart, &gap);
        } else if (result) {
            if (gap.first && gap.first->outcome.status != result->outcome.status)
                close_gap(chart, &gap);
            gap = (Gap){.first = gap.first ? gap.first : result, .last = result};
        }
    }
    close_gap(chart, &gap);
    markup_add(chart->svg, "<g class='series %s %s%s'>", backend_names[backend],
               is_main ? "main" : "other", shows_marks ? "" : " unmarked");
    plot_path(chart->svg, "line", line);
    plot_path(chart->svg, "whisker", whiskers);
    g_string_append(g_string_append(chart->svg, points->str), "</g>");
}

static void draw_backend(const Chart *chart, BackendId backend)
{
    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    for (unsigned i = 0; i < chart->problem->cases->len && variants->len < MAX_VARIANTS; i++) {
        const Result *result = chart->problem->cases->pdata[i];
        if (result->key.backend == backend &&
            !g_ptr_array_find_with_equal_func(variants, result->key.variant, g_str_equal, NULL))
            g_ptr_array_add(variants, (char *)result->key.variant);
    }
    unsigned main_variant = 0;
    if (!g_ptr_array_find_with_equal_func(variants, "tuned", g_str_equal, &main_variant))
        main_variant = 0;
    for (unsigned i = 0; i < variants->len; i++)
        draw_series(chart, backend, variants->pdata[i], i == main_variant);
}

static void draw_sweep(GString *html, const ProblemGroup *problem)
{
    g_autoptr(GArray) marks = g_array_new(false, false, sizeof(Point));
    g_autoptr(GString) missing = g_string_new(NULL);
    Chart chart = {
        .svg = html,
        .problem = problem,
        .x = {.scale = SCALE_OCTAVES,
              .from = LEFT + PLOT_MARK_SIZE,
              .to = RIGHT,
              .title = "size (elements)"},
        .y = {.scale = SCALE_DECADES,
              .from = HEIGHT - PLOT_AXIS_ROOM,
              .to = TOP,
              .title = "throughput (Gelem/s)"},
        .marks = marks,
        .missing = missing,
    };
    for (SizeGroup group = {0}; problem_next_size(problem, &group);) {
        chart.sizes++;
        axis_include(&chart.x, (double)group.n);
        axis_include(&chart.y, copy_ceiling(group));
        for (size_t i = 0; i < group.count; i++)
            axis_include(&chart.y, group.cases[i]->gelem_per_s);
    }
    if (chart.y.hi == 0)
        return;
    figure_open(html, problem->label, "");
    plot_open(html, HEIGHT, "Throughput against size");
    plot_x_axis(html, &chart.x, chart.y.to, chart.y.from);
    plot_y_axis(html, &chart.y, &(Axis){.from = LEFT, .to = RIGHT});
    draw_ceiling(&chart);
    BackendList backends = testbed_backends(problem_first_case(problem)->testbed, ON_GPU | ON_CPU);
    for (unsigned i = 0; i < backends.count; i++)
        draw_backend(&chart, backends.ids[i]);
    if (missing->len > 0)
        g_string_append_c(g_string_prepend(missing, "Not drawn: "), '.');
    plot_close(html, missing->str);
}

static void draw_row(GString *svg, const Axis *x, unsigned row, const Result *result)
{
    bool is_main = result->key.backend == BACKEND_CPU || g_str_equal(result->key.variant, "tuned");
    markup_add(svg, "<g class='series %s %s'>", backend_names[result->key.backend],
               is_main ? "main" : "other");
    double y = plot_row_open(svg, row, result->key.backend, result->key.variant);
    if (result_is_timed(result)) {
        g_autoptr(GString) whisker = g_string_new(NULL);
        path_add(whisker, false, axis_place(x, throughput_at(result, dispatch_ms(result).lo)), y);
        path_add(whisker, true, axis_place(x, throughput_at(result, dispatch_ms(result).hi)), y);
        plot_path(svg, "whisker", whisker);
        plot_point(svg, result, axis_place(x, result->gelem_per_s), y);
        plot_label(svg, "end value", PLOT_WIDTH, y, text_ms(dispatch_ms(result).median).text);
    } else {
        plot_label(svg, "start", x->from + 6, y, result_absence(result));
    }
    g_string_append(svg, "</g></g>");
}

// With one size there is no size axis: each case has a row.
static void draw_rows(GString *html, const ProblemGroup *problem)
{
    SizeGroup group = problem_at_size(problem, problem_first_case(problem)->key.n);
    unsigned rows = (unsigned)MIN(group.count, MAX_ROWS);
    Axis x = {.scale = SCALE_DECADES,
              .from = ROW_NAME_ROOM,
              .to = PLOT_WIDTH - ROW_VALUE_ROOM,
              .title = "throughput (Gelem/s)"};
    for (unsigned row = 0; row < rows; row++)
        axis_include(&x, group.cases[row]->gelem_per_s);
    if (x.hi == 0)
        return;
    double ceiling = copy_ceiling(group);
    axis_include(&x, ceiling);
    g_autofree char *size = g_strconcat("n = ", text_size(group.n).text, NULL);
    figure_open(html, problem->label, size);
    plot_open_rows(html, &x, rows, "Throughput of each case");
    if (ceiling > 0)
        markup_add(html, "<path class='ceiling' d='M%s 0v%u'/>",
                   pixels(axis_place(&x, ceiling)).text, rows * PLOT_ROW_HEIGHT);
    for (unsigned row = 0; row < rows; row++)
        draw_row(html, &x, row, group.cases[row]);
    plot_close(html, rows < group.count ? "The table of cases has more." : "");
}

static void append_legend(GString *html, const Testbed *testbed)
{
    g_string_append(html, "<div class='legend'>");
    BackendList backends = testbed_backends(testbed, ON_GPU | ON_CPU);
    for (unsigned i = 0; i < backends.count; i++) {
        markup_add(html, "<label><input type='checkbox' name='%s' checked>",
                   backend_names[backends.ids[i]]);
        html_backend(html, backends.ids[i]);
        g_string_append(html, "</label>");
    }
    g_string_append(html, "<label><input type='checkbox' name='other' checked>"
                          "<i class='key dashed'></i>textbook and other variants</label>"
                          "<span><i class='key dotted'></i>copy ceiling</span>"
                          "<span><i class='key hollow'></i>launch-bound</span></div>");
}

static bool has_one_size(const ProblemGroup *problem)
{
    return problem_at_size(problem, problem_first_case(problem)->key.n).count ==
           problem->cases->len;
}

static int compare_sweeps_first(const void *left, const void *right)
{
    return has_one_size(*(const ProblemGroup *const *)left) -
           has_one_size(*(const ProblemGroup *const *)right);
}

void html_throughput(GString *html, const Testbed *testbed)
{
    g_autoptr(GPtrArray) problems = g_ptr_array_new();
    for (EACH(ProblemGroup, problem, testbed->problems))
        if (!problem_is_transfer(problem))
            g_ptr_array_add(problems, problem);
    if (testbed->is_check || problems->len == 0)
        return;
    g_ptr_array_sort(problems, compare_sweeps_first);
    append_legend(html, testbed);
    g_string_append(html, "<div class='figures'>");
    for (unsigned i = 0; i < MIN(problems->len, MAX_CHARTS); i++)
        (has_one_size(problems->pdata[i]) ? draw_rows : draw_sweep)(html, problems->pdata[i]);
    g_string_append(html, "</div>");
    if (problems->len > MAX_CHARTS)
        markup_add(html, "<p class='caption'>These are the first %d of %u problems.</p>",
                   MAX_CHARTS, problems->len);
}
